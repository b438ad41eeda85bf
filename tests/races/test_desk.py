from dataclasses import replace

import pytest

from engine.cars import STANDARD, Car
from league.queries.rows import version_rows
from league.services import results
from league.tasks import handle_changes
from races.queries import blank_rows, grid_is_behind, race_cars
from races.services.cars import set_cars
from races.services.desk import close_step, reopen_step, reopening
from races.services.results import redo_grid_and_result
from races.steps import DeskProgress, Step
from tests.club import refused
from tests.night import Evening


def states(evening):
    return "".join(state[0] for state in DeskProgress(evening.night).states.values())


def publish_in_grid_order(evening):
    rows = [row for runner, row in blank_rows(evening.night) if runner.takes_part]
    placed = [replace(row, position=n) for n, row in enumerate(rows, 1)]
    results.publish_result(
        opened=evening.club.open(evening.number), rows=placed, actor=evening.club.actor
    )


@pytest.mark.slow
def test_the_desk_goes_step_by_step_and_any_can_be_skipped(evening):
    shown = []
    while step := DeskProgress(evening.night).next_step:
        shown.append(step)
        evening.do(close_step, step=step, skipped=True)
    assert (shown, evening.grid, evening.night.has_started) == (list(Step), "Ana Bo Cleo Dev", True)


def test_finishing_a_later_step_skips_the_open_ones_before_it(evening):
    evening.open_pits(2, 1, 2)
    evening.do(close_step, step=Step.GRID)
    assert (states(evening), bool(evening.night.session.grid_set_at)) == ("sdssdooo", True)


def test_a_result_entered_without_the_desk_ends_the_evening(club, evening):
    club.publish(1, "Ana Bo")
    assert states(evening) == "ssssssdd"


@pytest.mark.slow
def test_reopening_qualifying_says_and_does_take_back_the_start_and_the_grid(evening):
    evening.lap("Bo", 15)
    evening.do(close_step, step=Step.CARS)
    said = [message.code for message in reopening(DeskProgress(evening.night), Step.QUALIFYING)]
    evening.do(reopen_step, step=Step.QUALIFYING)
    assert (said, states(evening)) == (["grid_unset", "start_taken_back"], "sssooooo")
    evening.lap("Dev", 14)
    assert evening.grid == "Dev Bo Ana Cleo"


def test_reopening_the_pit_choice_says_and_does_give_every_stand_back(evening):
    evening.open_pits(2, 1, 2)
    assert [m.code for m in reopening(DeskProgress(evening.night), Step.PITS)] == ["pits_cleared"]
    evening.do(reopen_step, step=Step.PITS)
    assert evening.stands == {"Comet": None, "Heron": None}


def test_c2_an_illegal_car_is_refused_unless_the_commissioner_gives_a_reason(club, evening):
    cars = {club.named("Ana"): ("soft", Car(engine=9)), club.named("Bo"): ("hard", STANDARD)}
    with refused("illegal_cars", "the car of Ana."):
        evening.do(set_cars, cars=cars)
    evening.do(set_cars, cars=cars, allow_because="A birthday")
    assert [car.allowed_because for car in race_cars(evening.night)] == ["A birthday", "", "", ""]
    assert [car.car.engine for car in race_cars(Evening(club, 2).night)] == [9, 3, 3, 3]


@pytest.mark.slow
def test_pole_reaches_the_result_and_a_grid_redone_later_moves_its_bonus(club, evening):
    club.score_by(pole_points=1)
    laps = evening.qualify(Ana=16, Bo=15)
    publish_in_grid_order(evening)
    assert (club.points()["Bo"], grid_is_behind(evening.night)) == (11, False)
    evening.correct(laps["Ana"], 14)
    assert (club.points()["Bo"], grid_is_behind(evening.night)) == (11, True)
    evening.do(redo_grid_and_result, reason="Two rolls were counted twice")
    published = evening.night.results[1]
    assert [(row.driver, row.grid) for row in version_rows(club.season, published)][:2] == [
        ("Bo", 2),
        ("Ana", 1),
    ]
    assert (club.points()["Ana"], published.number, grid_is_behind(evening.night)) == (7, 2, False)


def test_a_sheet_typed_after_the_result_is_offered_to_it(club, evening):
    club.publish(1, "Ana Bo")
    evening.load("driver,rolls\nAna,16\nBo,15")
    assert (evening.grid, grid_is_behind(evening.night)) == ("Bo Ana", True)


def test_the_season_says_whether_a_driver_played_by_someone_else_keeps_the_points(club):
    for number, keeps in ((1, True), (2, False)):
        evening = Evening(club, number)
        evening.format(stand_ins_score=keeps)
        evening.mark("Ana", "stand_in")
        publish_in_grid_order(evening)
    assert (club.points()["Ana"], club.points("teams")["Comet"]) == (10, 32)


def test_a_qualifying_that_was_skipped_gives_a_grid_but_no_pole(evening):
    evening.do(close_step, step=Step.CARS)
    assert next((row.grid, row.pole) for _runner, row in blank_rows(evening.night)) == (1, False)


def test_an_imported_result_gets_the_nights_grid_places_and_pole(club, evening):
    club.score_by(pole_points=1)
    evening.qualify(Ana=16, Bo=15)
    club.load("round,driver,position\n1,Ana,1\n1,Bo,2")
    handle_changes()
    assert (club.points(), grid_is_behind(evening.night)) == ({"Ana": 10, "Bo": 7}, False)


def test_moving_on_in_the_middle_of_the_pit_choice_leaves_nobody_without_a_stand(evening):
    evening.open_pits(3, 3)
    evening.do(close_step, step=Step.CARS)
    evening.mark("Cleo Dev", "absent")
    assert evening.stands == {"Comet": 3, "Heron": 2}
