"""Cars that finish level, on 10-6-4-3-2-1."""

from fractions import Fraction

import pytest

from league.scoring import Row, score
from league.scoring.penalties import Penalty, apply_penalties
from league.scoring.rows import Side, Status
from tests.club import refused, rules

LEVEL_SECOND = [Row(1, "Ana", 1, "Comet"), Row(1, "Bo", 2, "Comet")]
LEVEL_SECOND += [Row(1, "Cleo", 2, "Heron"), Row(1, "Dev", 4, "Heron")]


def points(rows, table="drivers", **keys):
    lines = getattr(score(rows, rules(**keys)), table)
    return [line.points for line in sorted(lines, key=lambda line: line.name)]


def placed(*positions, **common):
    return [Row(1, f"Car {n}", position, **common) for n, position in enumerate(positions)]


def test_level_cars_split_the_places_that_they_cover_or_each_take_the_first():
    assert points(LEVEL_SECOND, dead_heats="split") == [10, 5, 5, 3]
    assert points(LEVEL_SECOND, dead_heats="full") == [10, 6, 6, 3]
    assert points(LEVEL_SECOND, "teams", dead_heats="split") == [15, 8]
    assert points(placed(1, 1, 1), dead_heats="split") == [Fraction(20, 3)] * 3
    assert points(placed(6, 6), dead_heats="split") == [Fraction(1, 2)] * 2


def test_level_cars_are_separate_starters_and_separate_cars_of_a_team():
    by_starters = {"points_by_starters": {"4": [8, 4, 2, 1]}}
    assert points(LEVEL_SECOND, dead_heats="split", **by_starters) == [8, 3, 3, 1]
    assert points(placed(1, 1, team="Comet"), "teams", dead_heats="full", best_cars=1) == [10]


def test_an_ineligible_car_leaves_the_dead_heat_and_moves_up_only_those_behind():
    out = [{"effect": "ineligible", "driver": "Bo"}]
    assert points(LEVEL_SECOND, dead_heats="split", rulings=out) == [10, 0, 6, 4]


def test_dead_heats_allow_the_shared_position_and_nothing_else():
    with refused("position_taken", "dead heats"):
        points(LEVEL_SECOND)
    with refused("started_twice"):
        points([Row(1, "Ana", 1), Row(1, "Ana", 2)], dead_heats="full")
    with refused("two_ways_to_share"):
        rules(dead_heats="full", shared_drives="split")


def test_retired_cars_may_always_share_a_position_that_scores_nothing():
    assert points(placed(7, 7, status=Status.RETIRED)) == [0, 0]
    assert points(placed(3, 3, status=Status.RETIRED), retired_score=False) == [0, 0]
    with refused("position_taken"):
        points(placed(6, 6, status=Status.RETIRED))


@pytest.mark.parametrize(
    ("driver", "places", "positions"),
    [
        ("Ana", None, [None, 1, 1, 3]),
        ("Bo", None, [1, None, 2, 3]),
        ("Bo", 1, [1, 3, 2, 4]),
        ("Cleo", 2, [1, 2, 4, 3]),
        ("Ana", 1, [3, 1, 1, 4]),
        ("Dev", 1, [1, 2, 2, 4]),
    ],
)
def test_a_ruling_moves_one_car_of_a_dead_heat(driver, places, positions):
    ruled = apply_penalties(LEVEL_SECOND, [Penalty(Side.DRIVER, driver, 1, places)])
    assert [row.position for row in ruled] == positions
