"""Q and E9: the qualifying lap, as it is driven."""

from dataclasses import replace

import pytest

from engine import (
    PROUT,
    WEB,
    Car,
    Entrant,
    QualifyingLap,
    load_board,
)
from engine.laps import Conditions, judge_lap
from engine.racing.gears import GearOption
from tests.engine.racing import (
    SAFE,
    due,
    ends,
    every_die_is_rolled,  # noqa: F401 - autouse
    gears,
    moves,
    points,
    refused,
    scripted,
    status,
    turn,
    where,
)

OVAL = load_board("""\
name Oval
straight 60 60 60
corner stops=1 short=3 long=3
  L  | . . .
  M | . . .
  R  | . . .
finish s1.L3 s1.M3 s1.R3
grid s1.L1
pit cells=4 in=s1.R1 out=s1.R6 line=3 boxes=2
""")
# From s1.M2, as (gear, roll, end). The 20 in 5th twice, and one stop in the corner.
CLEAN = [
    (1, 2, "s1.M4"),
    (2, 2, "s1.M6"),
    (3, 8, "s1.M14"),
    (4, 8, "s1.M22"),
    (5, 20, "s1.M42"),
    (5, 20, "c1.M2"),
    (1, 2, "s1.M1"),
    (2, 4, "s1.M3"),
]


def driven(turns, then=(), entrant="Ada", board=OVAL, **setup):
    dice = scripted([*(roll for _, roll, _ in turns), *then])
    lap = QualifyingLap(board, entrant, dice=dice, **setup)
    lap.move(turns[0][2])
    for gear, _, end in turns[1:]:
        turn(lap, gear, end)
    return lap


def test_q2_the_lap_begins_in_first_on_the_middle_cell_before_the_line():
    lap = QualifyingLap(OVAL, "Ada", dice=scripted([2]))
    assert (where(lap), ends(lap)) == ("s1.M2", {"s1.M4", "s1.L3", "s1.R3"})
    lap.move("s1.M4")
    assert (status(lap), gears(lap)) == ("racing", [1, 2])


def test_q3_q4_a_clean_lap_is_its_rolls_and_costs_the_car_nothing():
    lap = driven(CLEAN, then=[SAFE, SAFE])
    noted, left = lap.settle()
    assert (judge_lap(noted, Conditions(), PROUT).total, left) == (8, None)
    assert (points(lap), due(lap)) == (Car(), None)


def test_q3_the_car_cannot_brake():
    lap = driven(CLEAN[:2], then=[8])
    lap.shift(3)
    with refused(lap, "Q3"):
        lap.move("s1.M13", brakes=1)
    assert {move.cell for move in moves(lap)} == {"s1.M14", "s1.L13", "s1.R13"}


@pytest.mark.parametrize(("rules", "lowest"), [(PROUT, 2), (WEB, 3)])
def test_q3_downshifts_are_free_but_no_longer(rules, lowest):
    lap = driven([*CLEAN[:4], (5, 11, "s1.M33"), (6, 21, "s1.M54")], rules=rules)
    assert lap.due.options == [GearOption(gear) for gear in range(lowest, 7)]


@pytest.mark.parametrize(("tyres", "total"), [("hard", 6 + 3), ("soft", 6 + 6), ("wet", 6 + 6)])
def test_q4_e9_each_cell_overshot_is_a_penalty_by_the_tyres_factor(tyres, total):
    entrant = Entrant("Ada", Car(1, 4, 4, 4, 4, 3), tyres)
    lap = driven([*CLEAN[:4], (5, 19, "s1.M41"), (6, 29, "s1.M3")], entrant=entrant)
    assert judge_lap(lap.settle()[0], Conditions(), PROUT).total == total


def test_e9_a_lap_has_no_spins_and_no_pit_stops():
    entrant = Entrant("Ada", Car(1, 4, 4, 4, 4, 3))
    lap = driven([*CLEAN[:4], (5, 19, "s1.M41"), (6, 23, "s1.M1")], [21], entrant)
    lap.shift(6)
    assert all("." in move.cell for move in moves(lap))


def test_e9_soft_tyres_stay_new_past_the_line():
    lap = driven(CLEAN[:1], [2], Entrant("Ada", tyres="soft"))
    lap.shift(2)
    assert {"s1.M6", "s1.M7"} <= ends(lap)


@pytest.mark.parametrize(("has_weather", "end"), [(True, "s1.M1"), (False, "c1.M1")])
def test_e9_t3_a_wet_lap_skids_unless_the_season_has_no_weather(has_weather, end):
    setup = {"conditions": Conditions(wet=True), "rules": replace(PROUT, weather=has_weather)}
    lap = driven([*CLEAN[:3], (4, 9, "s1.M23"), (5, 18, "s1.M41"), (5, 20, end)], **setup)
    assert (where(lap), lap.conditions.wet) == (end, has_weather)


def test_q5_a_crash_fails_the_lap_and_no_d20_is_rolled():
    board = load_board(OVAL.text.replace("stops=1", "stops=2"))
    noted, left = driven([*CLEAN[:5], (6, 22, "s1.M1")], board=board).settle()
    assert (noted.failure, left) == ("crash", None)


def test_q5_a_lap_that_is_not_driven_to_the_end_is_abandoned():
    assert driven(CLEAN[:5]).settle()[0].failure == "abandoned"


@pytest.mark.parametrize(
    ("engine", "rolls", "failure", "left"),
    [(3, [4, 5], None, None), (3, [4, 4], "engine", "c1.M2"), (5, [1, 1], None, None)],
)
def test_q7_a_d20_for_each_top_roll_after_the_lap(engine, rolls, failure, left):
    lap = driven(CLEAN, rolls, Entrant("Ada", Car(tyres=9 - engine, engine=engine)))
    assert lap.dice.left == rolls
    noted, laid = lap.settle()
    assert (judge_lap(noted, Conditions(), PROUT).failure, laid) == (failure, left)


@pytest.mark.parametrize(
    ("every_cell", "rolls", "failure"),
    [(False, [5], None), (False, [4], "debris"), (True, [5, 4], "debris")],
)
def test_q9_a_d20_for_each_debris_cell_entered_after_the_lap(every_cell, rolls, failure):
    rules = replace(PROUT, roll_for_all_debris=every_cell)
    lap = driven(CLEAN, [SAFE, SAFE, *rolls], debris=["s1.M10", "s1.L50"], rules=rules)
    assert judge_lap(lap.settle()[0], Conditions(), rules, debris=2).failure == failure
