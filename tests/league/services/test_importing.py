import pytest

from league.models import Change, Driver, Ruling
from league.queries.line_ups import line_ups
from league.services import rounds, rulings
from league.services.importing import TotalsUse
from league.services.importing.book import Destination, import_book
from tests.club import Club, refused, rules, sheets
from tests.league.sheets.books import xlsx

HEAD = "round,driver,team,position\n"
FILE = HEAD + "1,Dev Marlo,Heron,1\n1,Ana,Comet,2\n"
DOCKED = {"effect": "adjust", "driver": "Ana", "points": -5}


@pytest.fixture
def club(db):
    return Club(empty=True)


def test_importing_again_changes_nothing(club):
    club.load(FILE, scoring=rules(rulings=[DOCKED]))
    logged = Change.objects.count()
    assert club.load(FILE, scoring=rules(rulings=[DOCKED])).changes == []
    assert (Change.objects.count(), club.points()) == (logged, {"Dev Marlo": 10, "Ana": 1})


def test_a_second_file_changes_only_the_rounds_that_it_holds(club):
    club.load(FILE + "2,Ana,Comet,1\n")
    report = club.load(HEAD + "2,Ana,Comet,3\n3,Ana,Heron,1\n")
    assert [change.code for change in report.changes] == [
        "rounds_added",
        "results_added",
        "results_corrected",
    ]
    assert club.points() == {"Ana": 20, "Dev Marlo": 10}
    assert [e.team.name for e in line_ups(club.season, [4])[4]] == ["Heron", "Heron"]


def test_a_fault_late_in_an_import_leaves_nothing_behind(db):
    club = Club()
    club.rule("race_ban", "Ana", 2)
    with refused("banned", "results.csv, row 3"):
        club.load(HEAD + "1,Zed,Otter,1\n2,Ana,Comet,1\n")
    assert (club.points(), Driver.objects.filter(name="Zed").exists()) == ({}, False)


def test_pitfall_11_a_near_match_is_asked_about_and_the_answer_remembered(club):
    club.load(FILE)
    club.load(HEAD + "2, dev  MARLO,Heron,2\n")
    assert club.points()["Dev Marlo"] == 16
    with refused("unanswered", "“D. Marlo” is not known, but looks like “Dev Marlo”"):
        club.load(HEAD + "3,D. Marlo,Heron,3\n")
    club.load(HEAD + "3,D. Marlo,Heron,3\n", {"driver:d. marlo": "Dev Marlo"})
    club.load(HEAD + "4,D. Marlo,Heron,4\n")
    assert club.points() == {"Dev Marlo": 23, "Ana": 6}


def test_lookalikes_who_raced_each_other_are_not_asked_about(club):
    club.load(HEAD + "1,Maria,,1\n1,Mario,,2\n")
    assert club.points() == {"Maria": 10, "Mario": 6}


SLIP = "2,Ana,Comet.,1\n2,Bo,Comet,2\n"


@pytest.mark.parametrize(
    "files",
    [["1,Ana,Comet,1\n" + SLIP], [SLIP + "3,Ana,Comet,1\n"], ["1,Ana,Comet,1\n", SLIP]],
    ids=["late in a file", "first in a file", "in a later file"],
)
def test_a_slip_in_one_of_a_teams_two_cars_is_asked_about(club, files):
    *earlier, last = files
    for rows in earlier:
        club.load(HEAD + rows)
    with refused("unanswered", "looks like “Comet"):
        club.load(HEAD + last)


@pytest.mark.parametrize("rounds_met", [1, 2])
def test_lookalike_teams_that_keep_meeting_are_not_asked_about(club, rounds_met):
    rows = "".join(f"{n + 1},Ana,Comet,1\n{n + 1},Bo,Comets,2\n" for n in range(rounds_met))
    club.load(HEAD + rows)
    assert club.points("teams") == {"Comet": 10 * rounds_met, "Comets": 6 * rounds_met}


def test_a_file_with_no_team_column_takes_teams_from_the_entries(db):
    club = Club()
    club.load("round,driver,position\n1,Ana,1\n1,Cleo,2")
    assert club.points("teams") == {"Comet": 10, "Heron": 6}


def test_a_changed_scoring_file_replaces_its_own_rulings_and_no_others(club):
    club.load(FILE, scoring=rules(rulings=[DOCKED]))
    club.rule("adjust", "Ana", points=100)
    club.load(FILE, scoring=rules(rulings=[DOCKED | {"points": -3}]))
    assert club.points()["Ana"] == 103


def test_a_ruling_withdrawn_in_the_panel_does_not_come_back_with_the_file(club):
    club.load(FILE, scoring=rules(rulings=[DOCKED]))
    rulings.withdraw_ruling(ruling=Ruling.objects.get(), reason="Appeal", actor=club.actor)
    report = club.load(FILE, scoring=rules(rulings=[DOCKED]))
    assert (club.points()["Ana"], [note.code for note in report.notes]) == (6, ["stays_withdrawn"])


def test_a_file_from_before_the_calendar_was_renumbered_is_refused(club):
    content = "round,event,driver,position\n1,Harbour,Ana,1\n2,Quarry,Ana,2\n"
    club.load(content)
    rounds.add_round(season=club.season, number=1, name="Extra", actor=club.actor)
    with refused("round_moved", "Harbour is round 1 in the file, but round 2"):
        club.load(content)


def test_giving_a_heat_a_table_label_does_not_double_it(club):
    club.load(FILE)
    split = "round,table,driver,team,position\n1,A,Dev Marlo,Heron,1\n1,B,Ana,Comet,1\n"
    with refused("unanswered", "already raced at another table"):
        club.load(split)
    club.load(split, {"tables": "replace"})
    assert club.points() == {"Ana": 10, "Dev Marlo": 10}


def test_the_clubs_table_is_compared_and_may_be_kept_as_official(club):
    sheet = "Driver,R1,R2,Total\nBo,2,2,17\nAna,1,3,14\n"
    report = club.load(sheet, {"cells": "places"})
    assert "Bo: the club's total is 17, and the scoring gives 12." in map(str, report.differences)
    assert club.points() == {"Ana": 14, "Bo": 12}
    club.load(sheet, {"cells": "places"}, totals_use=TotalsUse.OFFICIAL)
    assert list(club.points().items()) == [("Bo", 17), ("Ana", 14)]
    assert "The scoring would give position 2 and a total of 12." in club.why("Bo")
    assert club.lines(after=1)["Ana"]["points"] == 10


def test_a_past_season_may_be_only_its_final_tables(club):
    club.load("Pos,Driver,Points\n1,Ana,31.5\n2,Bo,20\n")
    club.load("Pos,Team,Points\n1,Comet,51.5\n")
    assert (club.points(), club.points("teams")) == ({"Ana": 31.5, "Bo": 20}, {"Comet": 51.5})


def test_a_season_joined_midway_builds_on_carried_in_totals(club):
    club.load("Driver,Points\nAna,20\nBo,25\n", totals_use=TotalsUse.CARRIED)
    club.load(HEAD + "5,Ana,,1\n")
    assert club.points() == {"Ana": 30, "Bo": 25}
    assert club.why("Ana")[0] == "Points carried in: 20."


@pytest.mark.slow
def test_a_workbook_holds_a_season_a_tab_each_with_its_own_scoring(club):
    tab = [["Driver", "R1"], ["Ana", 1]]
    new, old = sheets(xlsx({"2020": tab, "2019": tab}), cells="places")
    destinations = [
        Destination(new, "2020", rules(points=[25])),
        Destination(old, "2019", rules(points=[9])),
    ]
    imported = import_book(
        league=club.league,
        destinations=destinations,
        answers={"cells": "places"},
        close=True,
        actor=club.actor,
    )
    assert [each.consequences.drivers[0].after.points for each in imported] == [25, 9]
    assert club.league.seasons.get(slug="2020", closed_at__isnull=False).previous.name == "2019"


def test_what_a_later_file_has_no_column_for_stays_as_it_was(club):
    club.load("round,driver,team,position,status,pole\n1,Ana,Comet,1,,yes\n1,Bo,Comet,2,retired,\n")
    assert club.load("Driver,R1\nAna,1\nBo,2\n", {"cells": "places"}).changes == []


def test_a_corrected_team_reaches_the_entries(club):
    club.load(HEAD + "1,Ana,Comet,1\n")
    club.load(HEAD + "1,Ana,Heron,1\n")
    club.load("round,driver,position\n1,Ana,1\n2,Ana,1\n")
    assert club.points("teams") == {"Heron": 20}


def test_an_edited_export_does_not_suffer_its_ruling_twice(club):
    club.load("round,driver,position\n1,Ana,1\n1,Bo,2\n1,Cleo,3\n", scoring=rules(pole_points=1))
    club.rule("places_lost", "Ana", 1, places=1)
    club.load("round,driver,position,pole\n1,Bo,1,\n1,Ana,2,\n1,Cleo,3,yes\n")
    assert club.points() == {"Bo": 10, "Ana": 6, "Cleo": 5}


def test_rounds_that_have_only_names_find_their_place_on_the_calendar(club):
    for sheet in (
        "Driver,Harbour,Qarry\nAna,1,1",
        "Driver,Harbour,Quarry\nAna,1,2",
        "Driver,Mill\nAna,3",
    ):
        club.load(sheet, {"cells": "places"})
    assert [round_.title for round_ in club.season.rounds.all()] == ["Harbour", "Quarry", "Mill"]
    assert club.points() == {"Ana": 20}


def test_results_under_an_official_table_come_with_a_warning(club):
    club.load("Pos,Driver,Points\n1,Ana,31\n")
    assert "official_stands" in [note.code for note in club.load(FILE).notes]


def test_totals_that_hold_their_rounds_are_not_carried_in_on_top_of_them(club):
    with refused("carried_twice"):
        club.load("Driver,R1,Total\nAna,1,10", {"cells": "places"}, totals_use=TotalsUse.CARRIED)


def test_two_final_tables_are_not_mixed_into_one_season(club):
    with refused("totals_twice", "tab “2024”"):
        club.load(
            xlsx({year: [["Driver", "Points"], [f"Car {year}", 9]] for year in ("2023", "2024")})
        )


def test_places_cannot_be_lost_in_a_round_that_was_kept_as_points(club):
    club.load("Driver,R1\nAna,10\nBo,6", {"cells": "points"})
    with refused("points_are_given"):
        club.rule("places_lost", "Ana", 1, places=1)


def test_a_correction_that_leaves_drivers_out_names_them(club):
    club.load(FILE)
    (note,) = club.load(HEAD + "1,Ana,Comet,1\n").notes
    assert "Round 1 no longer has Dev Marlo" in str(note)


def test_rounds_imported_after_later_ones_get_their_entries(club):
    club.load(HEAD + "3,Ana,Heron,1\n")
    club.load(HEAD + "1,Ana,Comet,1\n")
    teams = [entry.team.name for (entry,) in line_ups(club.season, (1, 2, 3, 4)).values()]
    assert teams == ["Comet", "Comet", "Heron", "Heron"]


@pytest.mark.slow
def test_a_sheets_penalties_replace_only_those_that_it_has_a_say_about(club):
    def load(text):
        club.load(text.replace(" / ", "\n"), {"cells": "points"})
        return club.points()["Ana"]

    assert load("Driver,R1,R2,Penalty / Ana,10,6,2 / Bo,6,10,") == 14
    assert load("Driver,R1,R2,Adj / Ana,10,6,-3 / Bo,6,10,") == 13
    assert load("Driver,R3,R4,Penalty / Ana,10,6,1 / Bo,6,10,") == 28
    assert load("Round,Table,Driver,Points,Penalty / 3,B,Cleo,10, / 3,B,Dev,6,1") == 28
    assert load("Driver,R1,R2,R3,R4,Penalty / Ana,10,6,10,6, / Bo,6,10,6,10,") == 32
