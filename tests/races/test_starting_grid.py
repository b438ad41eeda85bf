"""The start of a race, the grid that it started from, and how that reaches the result."""

import json
from dataclasses import replace

import pytest

from league.queries.rows import version_rows
from league.services import entries, results
from league.services.links import issue_private_link
from league.tasks import handle_changes
from qualifying.services import attendance, grid
from races.queries import blank_rows, grid_is_behind
from races.services.desk import close_step, reopen_step, reopening
from races.services.results import redo_grid_and_result
from races.steps import DeskProgress, Step
from tests.club import race, refused
from tests.clubsite.forms import confirm, send, visit, words
from tests.night import reasons


@pytest.fixture
def started(evening):
    """The laps of a race that has started from Ana, Bo, Cleo, Dev."""
    laps = evening.qualify(Ana=15, Bo=16, Cleo=17, Dev=18)
    evening.do(close_step, step=Step.CARS)
    return laps


def sheet_in_grid_order(evening):
    rows = [row for runner, row in blank_rows(evening.night) if runner.takes_part]
    return [replace(row, position=place) for place, row in enumerate(rows, start=1)]


def publish(evening, rows, **options):
    club = evening.club
    results.publish_result(opened=club.open(1), rows=rows, actor=club.actor, **options)


def starts(evening):
    """The published result's grid places, as "Ana1* Bo2 Cleo-", with a star for pole."""
    rows = version_rows(evening.club.season, evening.night.results[1])
    marks = (f"{row.driver}{row.grid or '-'}{'*' * row.pole}" for row in rows)
    return " ".join(sorted(marks))


@pytest.mark.slow
def test_a_car_that_leaves_after_the_start_keeps_its_place_and_its_pole(club, evening, started):
    evening.mark("Ana", "absent")
    assert (evening.grid, grid_is_behind(evening.night)) == ("Ana Bo Cleo Dev", False)
    club.publish(1, "Bo Cleo Dev Ana:out")
    evening.correct(started["Dev"], 16, time=9000)
    evening.do(redo_grid_and_result, reason="Miscounted")
    assert starts(evening) == "Ana1* Bo3 Cleo4 Dev2"


@pytest.mark.slow
def test_the_sheet_opens_with_cars_that_left_put_out(panel, club, evening, started):
    club.draft(1, "Dev:out")
    evening.mark("Cleo", "absent")
    evening.mark("Ana", "absent")
    page = visit(panel, "result", club.season, evening.round)
    rows = json.loads(page.context["form"].initial["rows"])
    assert [(row["position"], row["driver"], row["status"], row["grid"]) for row in rows] == [
        *((1, "Ana", "retired", 1), (2, "Cleo", "retired", 3), (3, "Dev", "retired", 4))
    ]


@pytest.mark.slow
def test_neither_a_ban_nor_a_reserve_takes_a_starter_off_the_grid(club, evening, started):
    entries.enter_driver(season=club.season, name="Rex", team=None, reserve=True, actor=club.actor)
    club.rule("race_ban", "Ana", 1)
    evening.do(attendance.field_reserve, reserve=club.named("Rex"), replaces=club.named("Bo"))
    evening.do(grid.redo_grid, reason="Rex joined")
    assert evening.grid == "Ana Bo Cleo Dev Rex"


@pytest.mark.slow
def test_a_car_that_left_can_still_be_moved_by_a_ruling(evening, started):
    evening.mark("Ana", "absent")
    evening.move("grid", "Ana", 4, "Had gone home before the start")
    evening.do(grid.redo_grid, reason="Had gone home before the start")
    assert (evening.grid, evening.night.pole.driver.name) == ("Bo Cleo Dev Ana", "Bo")


@pytest.mark.slow
def test_taking_back_the_start_says_that_the_grid_closes_up(evening, started):
    evening.mark("Ana", "absent")
    said = [message.code for message in reopening(DeskProgress(evening.night), Step.CARS)]
    evening.do(reopen_step, step=Step.CARS)
    assert (said, evening.grid) == (["start_taken_back", "grid_closes_up"], "Bo Cleo Dev")


def test_a_result_starts_the_race_and_shows_that_a_car_marked_absent_had_started(club, evening):
    evening.qualify(Ana=15, Bo=16, Cleo=17, Dev=18)
    evening.mark("Ana Cleo", "absent")
    club.publish(1, "Bo Dev Ana:out")
    assert (starts(evening), grid_is_behind(evening.night)) == ("Ana1* Bo2 Dev3", False)


@pytest.mark.slow
def test_a_draft_starts_nothing_and_shows_through_no_link(client, club, evening):
    evening.open_pits(3, window_hours=24)
    player, marshal = (
        issue_private_link(holder=holder, actor=club.actor).get_absolute_url()
        for holder in (club.league.players.get(name="Pat"), evening.heat)
    )

    def seen():
        stamp = client.get(player, {"stamp": ""}).text
        return words(client.get(player)), stamp, client.get(f"{marshal}laps/").json()

    before = seen()
    for order in ("Ana", ""):
        club.draft(1, order)
        handle_changes()
        assert (seen(), DeskProgress(evening.night).next_step) == (before, Step.ATTENDANCE)
    assert "It is your turn." in before[0]


def test_a_draft_does_not_hold_the_grid_and_is_published_with_the_latest(club, evening):
    laps = evening.qualify(Ana=15, Bo=16, Cleo=17, Dev=18)
    rows = sheet_in_grid_order(evening)
    results.save_draft(opened=club.open(1), rows=rows, actor=club.actor)
    evening.correct(laps["Ana"], 19)
    publish(evening, rows)
    assert starts(evening) == "Ana4 Bo1* Cleo2 Dev3"


@pytest.mark.slow
def test_withdrawing_a_result_for_the_wrong_round_gives_its_night_back(club, evening):
    evening.open_pits(3, window_hours=24)
    club.publish(1, "Ana Bo")
    results.withdraw_result(opened=club.open(1), reason="Wrong round", actor=club.actor)
    handle_changes()
    night = evening.night
    assert (night.has_started, evening.order) == (False, "Ana Bo Cleo Dev")


@pytest.mark.slow
def test_a_sheet_left_open_while_the_grid_is_redone_publishes_the_new_pole(
    panel, club, evening, started
):
    club.score_by(pole_points=1)
    rows = [
        {"driver": row.driver, "position": row.position, "grid": row.grid, "pole": row.pole}
        for row in sheet_in_grid_order(evening)
    ]
    preview = send(visit(panel, "result", club.season, evening.round), rows=json.dumps(rows))
    evening.correct(started["Bo"], 14)
    evening.do(redo_grid_and_result, reason="Miscounted")
    again = confirm(preview)
    assert "and the result follows it. Pole: Bo." in words(again)
    confirm(again)
    assert (starts(evening), club.points()["Bo"]) == ("Ana2 Bo1* Cleo3 Dev4", 7)


@pytest.mark.slow
def test_a_correction_keeps_a_pole_that_was_given_on_purpose(club, evening, started):
    ana, bo = race(1, "Ana Bo")
    publish(evening, [replace(ana, grid=2), replace(bo, grid=1, pole=True)], own_grid=True)
    club.publish(1, "Bo Ana Cleo", reason="Misread")
    assert starts(evening) == "Ana2 Bo1* Cleo3"


def test_a_car_that_was_not_on_the_grid_has_no_place_in_the_result(evening):
    evening.mark("Dev", "absent")
    evening.qualify(Ana=15, Bo=16, Cleo=17)
    evening.do(grid.start_race)
    publish(evening, race(1, "Dev Cleo Ana", grid=3))
    assert starts(evening) == "Ana1* Cleo3 Dev-"


def test_a_driver_in_two_cars_has_one_grid_place_and_one_pole(club, evening, started):
    club.score_by(shared_drives="split")
    publish(evening, race(1, "Ana Bo Ana:out"))
    assert starts(evening) == "Ana- Ana1* Bo2"


def test_where_qualifying_was_skipped_the_sheet_gives_the_grid(evening):
    evening.do(close_step, step=Step.CARS)
    ana, bo = race(1, "Ana Bo")
    with refused("grid_place_twice", "grid place 1 is given to both Ana and Bo"):
        publish(evening, [replace(ana, grid=1), replace(bo, grid=1, pole=True)])
    publish(evening, [replace(ana, grid=2), replace(bo, grid=1, pole=True)])
    assert (starts(evening), grid_is_behind(evening.night)) == ("Ana2 Bo1*", False)


@pytest.mark.slow
def test_a_file_keeps_its_own_pole(club, evening, started):
    club.load("round,driver,position,pole\n1,Ana,1,\n1,Bo,2,yes")
    assert starts(evening) == "Ana- Bo-*"


def test_a_started_grid_shows_the_times_that_its_reasons_speak_of(client, evening):
    evening.lap("Ana", 15, time=7000)
    lap = evening.lap("Bo", 15, time=8000)
    evening.do(grid.start_race)
    evening.correct(lap, 15, time=7100)
    page = words(client.get(f"{evening.round.get_absolute_url()}qualifying/"))
    assert "Bo 15 · 1:20.00 Same total, 10.00 s slower" in page
    assert ("Later corrections are not in it." in page, grid_is_behind(evening.night)) == (
        True,
    ) * 2
    evening.do(grid.redo_grid, reason="Misread")
    assert reasons(evening.night.grid)["Bo"] == "same total, 1.00 s slower"
