from dataclasses import replace

import pytest

from engine.laps import (
    Conditions,
    Failure,
    NotedLap,
    engine_figure,
    grid_key,
    judge_lap,
    judge_laps,
)
from engine.rules import PROUT
from engine.tyres import Tyres

DRY, RAIN = Conditions(), Conditions(wet=True)


def lap(conditions=DRY, rules=PROUT, **noted):
    return judge_lap(NotedLap(**{"run": 1, "rolls": 20} | noted), conditions, rules)


def test_q2_q3_a_lap_costs_its_rolls_alone_however_far_the_car_overshoots():
    wild = lap(overshot=30)
    assert (lap().total, wild.failure, wild.engine_left, wild.handling_left) == (20, None, 2, 1)


def test_q4_the_total_is_the_rolls_and_the_cells_overshot_times_the_tyre_factor():
    totals = [lap(sky, overshot=3, tyres=tyres).total for sky in (DRY, RAIN) for tyres in Tyres]
    assert totals == [23, 26, 26, 23, 23, 23]
    assert lap(penalties=3, tyres=Tyres.SOFT).total == 23


@pytest.mark.parametrize("cause", Failure)
def test_q5_a_failed_lap_has_no_total_and_owes_no_dice(cause):
    failed = lap(failure=cause, top_rolls=2, debris_crossed=1)
    assert (failed.total, failed.engine_dice_owed, failed.debris_dice_owed) == (None, 0, 0)


def test_q6_the_time_only_breaks_ties():
    assert grid_key(lap(rolls=19, time=30_000)) < grid_key(lap(time=1)) < grid_key(lap(time=2))


def test_q7_a_d20_is_owed_for_each_top_roll_and_the_figure_or_less_costs_a_point():
    after_one = lap(top_rolls=3, engine_rolls=(4,))
    assert (after_one.engine_left, after_one.engine_dice_owed, after_one.total) == (1, 2, 20)
    assert lap(top_rolls=2, engine_rolls=(5, 20)).engine_left == 2


def test_q7_losing_the_last_engine_point_fails_the_lap_and_lays_debris():
    blown = lap(top_rolls=3, engine_rolls=(4, 1))
    assert (blown.failure, blown.lays_debris, blown.engine_dice_owed) == ("engine", True, 0)


def test_q7_an_engine_has_two_points_or_three_if_built_with_five():
    exactly_five = replace(PROUT, larger_engines_too=False)
    assert [lap(engine=built).engine_left for built in (1, 4, 5, 7)] == [2, 2, 3, 3]
    assert [lap(rules=exactly_five, engine=built).engine_left for built in (5, 6)] == [3, 2]


def test_q8_the_engine_figure_comes_from_the_temperature():
    figures = [engine_figure(Conditions(temperature=c), PROUT) for c in (0, 14.9, 15, 29, 30)]
    assert figures == [3, 3, 4, 4, 5]
    assert [engine_figure(sky, PROUT) for sky in (DRY, RAIN)] == [4, 3]
    assert engine_figure(Conditions(wet=True, temperature=35), PROUT) == 5
    assert engine_figure(Conditions(temperature=35, engine_figure=0), PROUT) == 0


def test_q9_one_to_four_on_debris_fails_the_lap_in_any_weather():
    assert [lap(RAIN, debris_rolls=(roll,)).failure for roll in (4, 5)] == ["debris", None]
    assert lap(debris_crossed=2, debris_rolls=(9,)).debris_dice_owed == 1


def test_q9_a_season_may_have_later_runners_roll_for_all_the_debris():
    laps = [NotedLap(3, 20), NotedLap(2, 20, engine_rolls=(1, 1)), NotedLap(1, 20)]
    owed = [
        [each.debris_dice_owed for each in judge_laps(laps, DRY, rules)]
        for rules in (PROUT, replace(PROUT, roll_for_all_debris=True))
    ]
    assert owed == [[0, 0, 0], [0, 0, 1]]


def test_q11_total_then_time_then_penalties_then_run_and_failures_last_as_they_ran():
    order = [
        lap(run=9, rolls=19),
        lap(run=8, rolls=18, penalties=2, time=9000),
        lap(run=6, time=9001),
        lap(run=7, time=9001),
        lap(run=5, rolls=19, penalties=1, time=9001),
        lap(run=4),
        lap(run=1, rolls=30, failure=Failure.PROCEDURE),
        lap(run=2, rolls=3, time=100, failure=Failure.CRASH),
    ]
    backwards = order[::-1]
    assert sorted(backwards, key=grid_key) == order
