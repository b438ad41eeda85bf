"""Tables as clubs keep them, beyond the one case of each kind. " / " starts a new line."""

import json

import pytest
from django.core.management import CommandError

from league.scoring.rows import Kind, Status
from league.sheets.books import open_book
from tests.club import refused, sheets
from tests.league.sheets.books import xlsx


def lines(text):
    return text.replace(" / ", "\n")


@pytest.fixture
def score(command, file):
    def run(text, *flags):
        content = lines(text) if isinstance(text, str) else text
        printed = json.loads(command("score", file(content), *flags, "--format", "json"))
        return {line["name"]: line["points"] for line in printed["drivers"]}

    return run


WIKI = """{| class="wikitable"
! Pos !! Driver !! [[Foundry|FOU]]<br>{{flagicon|GBR}} !! ORC !! LAG !! Pts
|-
! 1
| {{flagicon|FRA}} [[Ana (driver)|Ana]] || style="background:#ffffbf;" | '''1'''<sup>2</sup>
| ''2'' || 1 || 26
|-
! 2
| [[Bo]] || 2 || 1 || 2 || 22
|}"""
PAGE = """<h1>Our club</h1><table><tr><th rowspan=2>Driver<th colspan=2>Foundry<th>Orchard
<th rowspan=2>Total<tr><th>R1<th>R2<th>R1<tr><td>Ana<td>1<sup>2</sup><td>2<td>1<td>26
<tr><td><b>Bo</b><td>2<td>1<td>2<td>22</table><p>Made with care</p>"""
SAME_SEASON = {
    "wikitext": WIKI,
    "a page with merged cells": PAGE,
    "bbcode": "[table][tr][th]Driver[/th][th]R1[/th][th]R2[/th][th]R3[/th][/tr] / "
    "[tr][td][b]Ana[/b][/td][td]1st[/td][td]2nd[/td][td]1st[/td][/tr] / "
    "[tr][td]Bo[/td][td]2nd[/td][td]1st[/td][td]2nd[/td][/tr][/table]",
    "ruled text": "Pos Driver R1  R2  R3  Pts / --- ------ --- --- --- --- / "
    " 1. Ana      1   2   1  26 /  2. Bo       2   1   2  22",
    "a forum's lists": "R1 / 1. Ana / 2. Bo / R2 / 1. Bo / 2. Ana / R3 / 1. Ana / 2. Bo",
    "side by side": "Dune,,,Mill,,,Spa / Pos,Driver,,Pos,Driver,,Pos,Driver / "
    "1,Ana,,1,Bo,,1,Ana / 2,Bo,,2,Ana,,2,Bo",
    "names last": "Total,Dune,Mill,Spa,Driver / 26,1,2,1,**Ana** / 22,2,1,2,Bo",
    "totals as a race": "Race,Driver,Pts / Dune,Ana,10 / Dune,Bo,6 / Mill,Bo,10 / Mill,Ana,6 / "
    "Tussenstand,Ana,16 / Tussenstand,Bo,16 / Spa,Ana,10 / Spa,Bo,6 / Total,Ana,26 / Total,Bo,22",
    "a team's sums": "Driver,Team,R1,R2,R3,Total / Ana,Comet,10,6,10,26 / Bo,Comet,6,10,6,22 / "
    "Team Comet,,16,16,16,48",
    "teams": "Driver,R1,R2,R3,Total / Ana,10,6,10,26 / Bo,6,10,6,22 / Teams / Red,16,16,16,48",
    "places down": "Pos,Dune,Mill,Spa / 1,Ana,Bo,Ana / 2,Bo,Ana,Bo",
    "winners": "Circuit,Pole,Winner,Second / Dune,Bo,Ana,Bo / Mill,Bo,Bo,Ana / Spa,Bo,Ana,Bo",
    "running totals": "Driver,R1,R2,R3 / Ana,10 pts,16 pts,26 pts / Bo,6 pts,16 pts,22 pts",
    "codes that are also headings": "PO,PILOTE,MO,PL,PT,PTS / 1,Ana,1,2,1,26 / 2,Bo,2,1,2,22",
    "an unknown language": "Kierowca;Wydmy;Borowo;Zalesie;Razem / Ana;1;2;1;26 / Bo;2;1;2;22",
    "a scale below": "Driver,R1,R2,R3,Pts / Ana,1,2,1,26 / Bo,2,1,2,22 /  / Place,1,2 / Pts,10,6",
    "two races a row": "Round,Driver,Race 1,Race 2 / 1,Ana,1,2 / 1,Bo,2,1 / 2,Ana,1, / 2,Bo,2,",
    "practice among the races": "Round,Session,Driver,Pos / 1,Practice,Bo,1 / 1,Main,Ana,1 / "
    "1,Main,Bo,2 / 2,Heat 1,Bo,1 / 2,Heat 1,Ana,2 / 2,Heat 2,Ana,1 / 2,Heat 2,Bo,2",
    "a tab for each race": xlsx(
        {
            circuit: [["Pos", "Driver", "Points"], [1, first, 10], [2, second, 6]]
            for circuit, first, second in (
                ("Dune", "Ana", "Bo"),
                ("Mill", "Bo", "Ana"),
                ("Spa", "Ana", "Bo"),
            )
        }
    ),
}


@pytest.mark.parametrize("way", SAME_SEASON)
def test_two_wins_and_a_second_are_26_points_with_no_question_asked(score, way):
    assert score(SAME_SEASON[way]) == {"Ana": 26, "Bo": 22}


THREE = "Ana,1,2,{} / Bo,2,3,{} / Cy,3,1,{}"


@pytest.mark.parametrize(
    ("text", "asked", "flags", "ana"),
    [
        (
            "Driver,R1,R2,Xtra / " + THREE.format(4, "", 4),
            "--column Xtra=bonus",
            ["--column", "Xtra=bonus"],
            20,
        ),
        (
            "Driver,R1,R2,Xtra / " + THREE.format(4, "", 4),
            "--column Xtra=ignored",
            ["--column", "#4=ignored"],
            16,
        ),
        (
            "Driver,R1,R2,R3 / " + THREE.format("1z", "2z", 3),
            "--mark z=disqualified",
            ["--mark", "Z=disqualified"],
            16,
        ),
        (
            "Driver,R1,R2,R3 / " + THREE.format("1=", "1=", 3),
            "--dead-heats split",
            ["--dead-heats", "split"],
            24,
        ),
        (
            ",Ana,Bo / Dune,1,2 / Mill,2,1",
            "--layout drivers-across",
            ["--layout", "drivers-across"],
            16,
        ),
        (
            ",2024,,2025 / Driver,A,B,C / " + THREE.format(1, 2, 3),
            "--tab 2025",
            ["--tab", "2025"],
            10,
        ),
        (
            "Driver,Spa Sprint,Spa Race / Ana,1,2 / Bo,2,1",
            "=sprint",
            ["--column", "Spa Sprint=place"],
            16,
        ),
    ],
)
def test_a_question_names_the_flag_that_answers_it(score, text, asked, flags, ana):
    with pytest.raises(CommandError, match=asked) as caught:
        score(text, "--cells", "places")
    assert str(caught.value).count("? ") == 1
    assert score(text, "--cells", "places", *flags)["Ana"] == ana


@pytest.mark.parametrize(
    ("flag", "saying"),
    [
        ("Nowhere=team", "no column “nowhere”"),
        ("R1=fast", "one of: driver"),
        ("R1", "needs a name"),
    ],
)
def test_a_flag_that_names_nothing_is_refused(score, flag, saying):
    with pytest.raises(CommandError, match=saying):
        score("Driver,R1 / Ana,1st", "--column", flag)


@pytest.mark.parametrize(
    "text",
    [
        "round,driver,position,notes / 1,Ana,1,good / 1,Bo,2,DSQ overturned on appeal",
        "round,driver,position,comment / 1,Ana,1,Absent last week / 1,Bo,2,good",
        "Driver,Dune,Spa,Penalties / Ana,1,2,0 / Bo,2,1,1 / Cy,3,3,2",
        "Driver,Dune,Spa,Mill / Ana,1,2,3 / Bo,3,1,4 / Cy,2,3,5",
    ],
)
def test_what_only_looks_like_a_status_a_penalty_or_a_sum_is_asked_about(text):
    with refused("unanswered"):
        sheets(lines(text), cells="places")


def test_a_round_that_by_chance_is_a_sum_or_in_order_stays_a_round(score):
    text = "Driver,Dune,Spa,Mill,Flats,Total / Ana,6,4,10,6,26 / Bo,4,2,6,10,22 / Cy,1,3,4,4,12"
    assert score(text) == {"Ana": 26, "Bo": 22, "Cy": 12}
    text = "Driver,Dune,Spa / Ana,1,2 / Bo,2,1 / Cy,3,3 / Di,4,4 / Ed,5,5"
    assert score(text, "--cells", "places")["Ana"] == 16


def test_points_that_the_places_do_not_give_are_noted_and_can_be_kept(score, command):
    text = "round,driver,position,points / 1,Ana,1,11 / 1,Bo,2,6 / 2,Bo,1,10 / 2,Ana,2,6"
    assert (score(text)["Ana"], "--cells points" in command.notes) == (16, True)
    assert "own figures follow" not in command.notes
    assert score(text, "--cells", "points")["Ana"] == 17


def test_the_totals_settle_a_column_that_would_be_asked_about(score):
    assert score("Driver,R1,R2,Xtra,Total / Ana,1,2,4,12 / Bo,2,3,,10 / Cy,3,1,4,10")["Ana"] == 12


def test_another_scale_is_worked_out_from_the_totals_and_offered(score, command):
    text = "Driver,A,B,C,Total / Ana,1,1,2,19 / Bo,2,3,1,14 / Cy,3,2,4,7 / Di,4,4,3,2 / Ed,5,5,5,0"
    assert score(text)["Ana"] == 26
    assert "its own figures follow 7-5-2, and the scoring is 10-6-4-3-2-1" in command.notes


def test_two_races_with_nothing_to_tell_them_apart_are_refused_for_that(score):
    with pytest.raises(CommandError, match=r"row 4: round 1 has a second winner.*“table” column"):
        score("Round,Driver,Pos / 1,Ana,1 / 1,Bo,2 / 1,Cy,1 / 1,Di,2")


def test_marks_and_neighbouring_columns_reach_the_rows():
    (sheet,) = sheets(lines("Driver,Spa Q,Spa Race / Ana,2,1F / Bo,1,2A"), cells="places")
    assert [(r.grid, r.pole, r.fastest_lap, r.status) for r in sheet.rows] == [
        (2, False, True, Status.FINISHED),
        (1, True, False, Status.RETIRED),
    ]


def test_the_quickest_of_a_races_times_is_its_fastest_lap():
    text = "Race,Pos,Driver,Fastest lap / A,1,Ana,1:00.100 / A,2,Bo,59.950 / B,1,Ana,1:10.000"
    assert [row.fastest_lap for row in sheets(lines(text))[0].rows] == [False, True, True]


def test_an_unknown_word_beside_no_place_is_a_retirement_with_a_note():
    (sheet,) = sheets(lines("round,driver,position,status / 1,Ana,1,Maali / 1,Bo,,Hydraulics"))
    assert [row.status for row in sheet.rows] == [Status.FINISHED, Status.RETIRED]
    assert "taken as retirements: Hydraulics" in str(sheet.notes[0])


def test_titles_give_rounds_their_numbers_names_dates_and_kinds():
    table = " / Pos,Driver / 1,Ana / 2,Bo / "
    text = f"Round 3 - Dune, 28/03/2026{table}Round 4 - Mill sprint{table}Round 4 - Mill{table}"
    (sheet,) = sheets(lines(text))
    assert [(n, e.name, str(e.date)) for n, e in sheet.events.items()] == [
        (3, "Dune", "2026-03-28"),
        (4, "Mill", "None"),
    ]
    assert [row.kind for row in sheet.rows[::2]] == [Kind.RACE, Kind.SPRINT, Kind.RACE]


def test_full_names_are_preferred_to_a_databases_keys():
    text = "year,round,driverRef,forename,surname,constructorRef,constructor_name,position,rank"
    (sheet,) = sheets(
        lines(f"{text} / 2008,1,roy,Ana,Roy,comet,Comet,1,2 / 2008,1,li,Bo,Li,ibis,Ibis,2,1")
    )
    assert [(row.driver, row.team, row.position) for row in sheet.rows] == [
        ("Ana Roy", "Comet", 1),
        ("Bo Li", "Ibis", 2),
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("<table>" + "<tr><td colspan=999>a<td>b" * 2100, "too_many_cells"),
        ("driver,R1\n" + "Ana,1\n" * 20_000 + "Bo" + ",1" * 990, "too_many_cells"),
        (
            "".join(f"Driver,Race {'x' * (n % 50)}{'y' * (n // 50)}\nAna,1\n" for n in range(501)),
            "too_many_tables",
        ),
    ],
    ids=["spans", "one long row", "tables"],
)
def test_a_small_file_that_stands_for_a_huge_one_is_refused(text, code):
    with refused(code):
        open_book("results.csv", text.encode(), {})


FIVE = ("Ana", "Bo", "Cy", "Di", "Ed")


@pytest.mark.parametrize(
    ("text", "cells", "ana"),
    [
        (
            "Driver,Dune (Pts/Pos),Spa (Pts/Pos) / Ana,6/2,10/1 / Bo,10/1,4/3 / Cy,4/3,6/2",
            "points",
            16,
        ),
        ("Driver,R1,R2 / Ana,10,10 / Bo,5,3 / Cy,3,2 / Di,2,5", "points", 20),
        (",Pot,Ana,Bo / Dune Ring,16,6,10 / Old Mill,16,10,6 / Spa Circuit,16,6,10", "points", 22),
        ("Fahrer,Abzug,Dune,Spa,Endstand / Ana,9,10,10,11 / Bo,,6,6,12 / Cy,1,4,4,7", "points", 11),
        ("Round,Driver,Pos,Решение / 1,Bo,1, / 1,Ana,2,дисквалификация", "places", 0),
        (
            "Kisa,Sija,Kuljettaja,Tila / 1,1,Ana,Maalissa / 1,2,Bo,+1 kierros / 1,,Cy,Jarrut / "
            "2,1,Bo,Maalissa / 2,2,Ana,+2 kierrosta / 2,,Cy,Kolari",
            "places",
            16,
        ),
    ],
)
def test_unknown_headings_are_judged_by_their_values(score, text, cells, ana):
    scores = score(text, "--cells", cells)
    assert (scores["Ana"], set(scores) <= set(FIVE)) == (ana, True)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (
            "Driver,Dune,Spa,Lokata / Ana,3,3,3 / Bo,1,2,1 / Cy,5,4,4 / Di,2,1,2 / Ed,4,5,5",
            "Lokata",
        ),
        ("Driver,Dune,Spa,Lokata w sezonie / Ana,3,1,2 / Bo,1,2,1 / Cy,2,3,3", "Lokata w sezonie"),
        ("Driver,Dune,Spa,Lokata / Ana,3,3,3 / Bo,1,2,1 / Cy,4,4,4 / Di,2,1,2", "Lokata"),
        ("Driver,Dune,Spa,Lokata / Ana,3,1,2 / Bo,1,2,1 / Cy,2,3,3", "Lokata"),
        ("Driver,Dune,Spa,Lokata / Bo,1,2,1 / Ana,3,1,2 / Cy,2,3,3", "Lokata"),
        ("Driver,R1,R2,Fair play points / Ana,1,2,5 / Bo,2,1,0 / Cy,3,3,0", "Fair play points"),
        ("Outfit,Round,Driver,Pos / Lynx,1,Ana,1 / Hare,1,Bo,2 / Lynx,1,Cy,3", "Outfit"),
        ("Kuski,Koti,Talli,R1 / Ana,Oulu,Lynx,1 / Bo,Pori,Lynx,2 / Cy,Oulu,Hare,3", "Talli"),
        ("Kuski,Talli,R1 / Ana Li,Lynx,1 / Bo Ek,Hare,2 / Cy Wu,Wren,3", "Talli"),
        ("Kulta,Hopea,Pronssi,Rata / Ana,Bo,Cy,Dune / Cy,Ana,Bo,Spa", "Rata"),
    ],
)
def test_a_column_that_could_change_the_standings_is_asked_about(score, text, asked):
    with pytest.raises(CommandError, match=f"what does the column “{asked}” hold"):
        score(text, "--cells", "places")


@pytest.mark.parametrize(
    ("text", "team"),
    [
        ("Handle,Home town,R1 / Ana,Oulu,1 / Bo,Oulu,2 / Cy,Pori,3", ""),
        ("Outfit,Round,Driver,Pos / Lynx Racing,1,Ana,1 / Hare GP,1,Bo,2", "Lynx Racing"),
    ],
)
def test_teams_are_told_from_towns(text, team):
    (sheet,) = sheets(lines(text), cells="places")
    assert sheet.rows[0].team == team


@pytest.mark.parametrize("fees", [(10, 10, 10), (10, 0, 10), (5, 10, 5)])
def test_a_column_of_fees_is_not_taken_for_a_race(score, fees):
    text = "Driver,Dune,Spa,Paid / Ana,10,6,{} / Bo,6,10,{} / Cy,4,4,{}".format(*fees)
    with pytest.raises(CommandError, match="what does the column “Paid” hold"):
        score(text, "--cells", "points")
