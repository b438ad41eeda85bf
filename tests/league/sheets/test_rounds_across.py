"""Drivers down and rounds across, and tables that hold only totals."""

import datetime as dt
import io
from fractions import Fraction

import odf.opendocument
import odf.table
import pytest

from league.scoring import Row, score
from league.scoring.rows import Side, Status
from league.sheets.checks.comparison import differences
from tests.club import refused, rules, sheets
from tests.league.sheets.books import ods, xlsx

SHEET = """Championnat
Pos;Pilote;Écurie;Harbour;Quarry;Total;Victoires
1;Ana;Comet;1;(2);16;1
2;Bo;;Ab.;;0;0
"""


def totals(sheet):
    return [(total.side, total.position, total.name, total.points) for total in sheet.totals]


def test_it_asks_whether_cells_are_places_or_points_if_they_could_be_either():
    with refused("unanswered", "places or points"):
        sheets("Driver,R1,R2\nAna,1,2\nBo,2,3\nCleo,3,1")


def test_places_become_rows_and_an_empty_cell_is_an_absence():
    (sheet,) = sheets(SHEET, cells="places")
    assert sheet.rows == [
        Row(1, "Ana", 1, "Comet"),
        Row(2, "Ana", 2, "Comet"),
        Row(1, "Bo", status=Status.RETIRED),
    ]
    assert [event.name for event in sheet.events.values()] == ["Harbour", "Quarry"]
    assert totals(sheet) == [(Side.DRIVER, 1, "Ana", 16), (Side.DRIVER, 2, "Bo", 0)]


def test_points_are_kept_as_they_are():
    (sheet,) = sheets(";R1;R2\nAna;10;4,5\nBo;4;10\n", cells="points")
    rows = sheet.checked_rows(rules())
    assert [line.points for line in score(rows, rules(pole_points=3)).drivers] == [
        Fraction(29, 2),
        14,
    ]


def test_numbered_headings_keep_their_numbers_and_dates_become_dates():
    assert list(sheets("Driver,R5,R6 Mill\nAna,1,1", cells="places")[0].events) == [5, 6]
    (sheet,) = sheets("Driver,14/02/2026,07/03/2026\nAna,1,1", cells="places")
    assert sheet.events[2].date == dt.date(2026, 3, 7)


def test_a_team_merged_beside_its_two_drivers_belongs_to_both():
    rows = [["Team", "Driver", 1], ["Comet", "Ana", 1], [None, "Bo", 2]]
    (sheet,) = sheets(
        xlsx({"A": rows}, lambda book: book["A"].merge_cells("A2:A3")), cells="places"
    )
    assert [row.team for row in sheet.rows] == ["Comet", "Comet"]


def test_a_teams_table_may_stand_below_the_drivers():
    (sheet,) = sheets("Driver,Points\nBo,4\nAna,9\nCleo,4\n\nConstructors\nTeam,Points\nComet,13\n")
    assert totals(sheet) == [
        (Side.DRIVER, 1, "Ana", 9),
        (Side.DRIVER, 2, "Bo", 4),
        (Side.DRIVER, 2, "Cleo", 4),
        (Side.TEAM, 1, "Comet", 13),
    ]


def test_a_column_of_names_holds_teams_if_the_file_says_so():
    (sheet,) = sheets("position,name,points\n1,Comet,13\n,Heron,20\n", name="teams.csv")
    assert totals(sheet) == [(Side.TEAM, 1, "Comet", 13), (Side.TEAM, None, "Heron", 20)]


def test_every_difference_from_the_clubs_totals_is_listed():
    content = "Pos,Driver,R1,R2,Total\n1,Ana,2,3,10\n2,Bo,1,,10\n3,Cleo,3,4,8\n,Dev,4,,\n"
    (sheet,) = sheets(content, cells="places")
    assert list(map(str, differences(sheet.totals, score(sheet.rows)))) == [
        "Ana: the club's position is 1, and the scoring gives 2.",
        "Bo: the club's position is 2, and the scoring gives 1.",
        "Cleo: the club's total is 8, and the scoring gives 7.",
        "Dev: not in the club's table, and the scoring gives 3.",
    ]


def test_a_bad_cell_is_named_by_its_row_and_round():
    with refused("unanswered", "row 3, column “Quarry”: what does “won” mean?"):
        sheets(SHEET.replace("(2)", "won").replace(";;0", ";2;0"), cells="places")


def read(lines, cells="places"):
    (sheet,) = sheets(lines.replace(" / ", "\n"), cells=cells)
    return sheet


@pytest.mark.parametrize(
    "lines",
    [
        "Pilote;Harbour;Mill;Total général / Ana;1;2;16",
        "Driver,Car No,Harbour,Mill,Worst result / Ana,7,1,2,2",
        "Driver,05-Jan,02-Feb / Ana,1,2",
        "Pilote;12 janv.;12 févr. / Ana;1;2",
        "Driver,Harbour,24 Hours / Ana,1,2",
        "Pilote;M1;Finale / Ana;1;2",
        "Driver,R1,Pts,R2,Pts / Ana,1,10,2,6",
        "Driver,R1,R2 / Ana,1,2 / Average,1,2",
        "Driver,R1,Total / Ana,1,10 / Driver,R2,Total / Ana,2,16",
        ",,R1,R2,Total / Ana,Red,1,2,16",
        ";Pilote;M1;M2 / ;Ana;1;2",
        "Pilote;M1;M2;Total / ;Harbour;Mill; / Ana;1;2;16",
        "Pilote;Statut;M1;M2 / Ana;titulaire;1;2",
        "Driver,R1,R2 / Ana,1,2 / Team,R1,R2 / Comet,10,6",
        "Driver,Colour,Total,R1,R2 / Ana,red,16,1,2",
        "Team,Driver,R1,R2 / Total,Ana,1,2",
        "Course;Pilote;Place / Harbour;Ana;1 / Mill;Ana;2",
        "Date;Pilote;Place / 2026-03-01;Ana;2 / 2026-02-01;Ana;1",
        "Manche;Pilote;Place / 1ère;Ana;1 / 2e;Ana;2",
    ],
)
def test_ana_won_round_1_and_was_second_in_round_2_in_each_of_these_layouts(lines):
    found = sorted((row.round, row.driver, row.position) for row in read(lines).rows)
    assert found == [(1, "Ana", 1), (2, "Ana", 2)]


def test_a_last_column_that_sums_the_others_is_the_total_whatever_its_heading():
    sheet = read("Driver,Harbour,Mill,Tally / Ana,10,6,16 / Bo,4,,4", "points")
    assert (len(sheet.events), [total.points for total in sheet.totals]) == (2, [16, 4])


def test_every_filled_column_that_is_left_out_is_noted():
    assert str(read("Driver,Age,R1,Notes / Ana,31,1,fun").notes[0]).endswith(
        "not used: Age, Notes."
    )


def test_tables_may_stand_side_by_side():
    sheet = read("Pos,Driver,Club,Points,,Pos,Team,Points / 1,Ana,Nord,9,,1,Heron,12 / 2,Bo,Sud,4")
    assert [(total.name, total.team) for total in sheet.totals] == [
        ("Ana", ""),
        ("Bo", ""),
        ("Heron", ""),
    ]


def test_a_team_written_once_to_the_left_of_its_drivers_is_that_of_both():
    assert [row.team for row in read("Team,Driver,R1 / Red,Ana,1 / ,Bo,2").rows] == ["Red", "Red"]
    assert [row.team for row in read("Driver,Team,R1 / Ana,Red,1 / Bo,,2").rows] == ["Red", ""]


def test_merged_cells_are_read_from_ods_too():
    content = ods({"A": [["Driver", "Team", "R1"], ["Ana", "Red", 1], ["Bo", None, 2]]})
    book = odf.opendocument.load(io.BytesIO(content))
    book.getElementsByType(odf.table.TableCell)[4].setAttribute("numberrowsspanned", 2)
    book.save(merged := io.BytesIO())
    (sheet,) = sheets(merged.getvalue(), cells="places")
    assert [row.team for row in sheet.rows] == ["Red", "Red"]


def test_a_broken_formula_is_no_absence():
    with refused("not_a_position", "row 2, column “R2”: “#REF!”"):
        sheets(xlsx({"A": [["Driver", "R1", "R2"], ["Ana", 1, "#REF!"]]}), cells="places")


def test_too_many_drivers_or_columns_are_refused_before_any_cell_is_read():
    with refused("too_many_drivers"):
        read("Driver,R1 / " + " / ".join(f"Car {n},x" for n in range(5000)))
    with refused("too_many_columns"):
        read("Driver" + ",R1" * 1000)


@pytest.mark.parametrize(
    "headings",
    [
        "Driver,Harbour,,Quarry,,Total\n,Pos,Pts,Pos,Pts",
        ",Harbour,,Quarry\nDriver,Pos,Pts,Pos,Pts,Total",
        ",R1,,R2\nPilote,Place,Points,Place,Points,Points",
        "Driver,Harbour pos,Harbour pts,Quarry pos,Quarry pts,Total",
        "Driver,R1 place,R1 points,R2 place,R2 points,Total",
    ],
)
def test_a_round_may_have_a_column_of_places_and_one_of_points(headings):
    text = f"{headings}\nAna,1,9,2,5,14"
    (places,), (points,) = sheets(text, cells="places"), sheets(text, cells="points")
    assert [(row.round, row.position) for row in places.rows] == [(1, 1), (2, 2)]
    assert [(row.round, row.given_points) for row in points.rows] == [(1, 9), (2, 5)]
    assert totals(places) == totals(points) == [(Side.DRIVER, 1, "Ana", 14)]


@pytest.mark.parametrize(
    "text",
    [
        "First name,Surname,R1,R2\nAna,Roy,9,5",
        "Driver,Harbour,GP 2\nAna Roy,9,5",
        "Driver,Harbour,Quarry\nAna Roy,9 pts,5pts",
        "Driver,Age,Played,Harbour,Quarry\nAna Roy,31,2,9,5",
        "Driver,Harbour,Quarry\nRound,1,2\nAna Roy,9,5",
        "Driver,Harbour,Quarry\nDate,28/03/2026,04/04/2026\nAna Roy,9,5",
        "Driver,Harbour,Quarry\n,28/03,04/04\nAna Roy,9,5",
        "Driver,R1,R2\nAna Roy,9,5\nTotal Comet,9,5\nWinner,Ana,Bo",
    ],
)
def test_ana_scored_9_and_then_5_in_each_of_these_layouts(text):
    (sheet,) = sheets(text, cells="points")
    read = [(row.round, row.driver, row.given_points) for row in sheet.rows]
    assert read == [(1, "Ana Roy", 9), (2, "Ana Roy", 5)]


def test_a_sum_is_left_out_with_a_note_but_a_team_called_total_stays():
    (sheet,) = sheets("Pos,Team,Points\n1,Total,9\n2,Comet,5\n,Totals,14")
    assert [total.name for total in sheet.totals] == ["Total", "Comet"]
    assert "left out: Totals." in str(sheet.notes[0])


@pytest.mark.parametrize(
    ("text", "code", "saying"),
    [
        (
            "Driver,Harbour,Quarry\nAna,1:5,2\nBo,2,1\nCy,3,3",
            "not_points",
            "row 2, column “Harbour”",
        ),
        ("Driver,R1,R2\nAna,4,5,6\nBo,10,10", "row_too_long", "row 2"),
        ('Driver,Points\nAna,"1,234"\nBo,980', "maybe_thousands", "row 2"),
        ("Driver,Points\nAna,9\n2024\nDriver,Pts\nBo,5", "unanswered", "more than one season"),
        ("Driver,Points\nAna,9\n\nDriver,Pts\nBo,5", "totals_twice", "row 4"),
    ],
)
def test_what_could_be_misread_is_refused(text, code, saying):
    with refused(code, saying):
        sheets(text, cells="points")
