import json
import math
from dataclasses import asdict
from statistics import fmean, stdev

import pytest

from engine import QualifyingLap, Race, SeededDice, drive, load_board, par
from engine.analysis.faces import faces
from engine.analysis.shapes import Split, read_split
from engine.analysis.splitting import split, split_lap, split_race
from engine.analysis.wording import describe
from engine.planning.wear_budget import DISASTER
from engine.racing.gears import GearOption
from tests.engine.boards import PADDOCK
from tests.engine.racing import SAFE, car, race_on, turn

BOARD = load_board(PADDOCK)


def parts(found):
    return pytest.approx((found.dice, found.decisions, found.traffic), abs=0.011)


def played(cars, dice, *turns, **setup):
    """The splits of a one-lap race that began in the middle."""
    race = race_on(*cars, dice=dice, laps=1, **setup)
    for each in turns:
        each(race) if callable(each) else turn(race, *each)
    return split(race_on(*cars, dice=dice, laps=1, **setup), race.events)


# The line is before s1.M10. From s1.M7 it takes a 3, which five of the six faces of 2nd give.
NEAR_THE_FLAG = car("Ada", "s1.M7", gear=1, gearbox=2)


def test_a_roll_that_reaches_the_flag_five_times_in_six_gains_a_sixth_of_a_turn():
    (ada,) = played([NEAR_THE_FLAG], [3], (2, "s1.M10"))
    assert (ada.expected, ada.taken) == pytest.approx((7 / 6, 1), abs=0.01)
    assert (parts(ada), ada.costliest) == ((-1 / 6, 0, 0), None)


def test_the_sixth_face_loses_five_sixths_of_a_turn():
    (ada,) = played([NEAR_THE_FLAG], [2, 4], (2, "s1.M9"), (2, "s1.M10"))
    assert parts(ada) == (5 / 6, 0, 0)


def test_staying_in_first_costs_five_sixths_of_a_turn_whatever_it_rolls():
    (ada,) = played([NEAR_THE_FLAG], [2, 4], (1, "s1.M9"), (2, "s1.M10"))
    assert parts(ada) == (0, 5 / 6, 0)
    assert " ".join(map(str, describe(ada.costliest))) == (
        "Turn 1, from s1.M7. Chosen: gear 1. Better: gear 2. Cost in turns: 0.8."
    )


def test_braking_short_of_the_flag_costs_a_whole_turn():
    (ada,) = played([NEAR_THE_FLAG], [3, 4], (2, "s1.M9"), (2, "s1.M10"))
    assert parts(ada) == (-1 / 6, 1, 0)
    assert (ada.costliest.kind, ada.costliest.chosen.brakes) == ("move", 1)


def test_a_wall_of_cars_is_traffic():
    wall = [car(lane, f"s1.{lane}9") for lane in "LMR"]
    race = race_on(NEAR_THE_FLAG, *wall, laps=1)
    rolls = faces(race.setup, race.state, race.car("Ada"), GearOption(2))
    assert [(face.roll, face.chance) for face in rolls] == [(2, 1 / 6), (3, 2 / 6), (4, 3 / 6)]
    assert not any(option.finishes for face in rolls for option in face.options)
    ada, *_wall = played([NEAR_THE_FLAG, *wall], [1, *[SAFE] * 6], (1, "s1.M8"))
    assert parts(ada) == (0, 0, 5 / 6)


def test_a_gear_that_must_crash_is_a_decision_and_not_bad_luck():
    cars = [car("Ada", "s2.M38", gear=4, brakes=0)]
    (ada,) = played(cars, [11], lambda race: (race.shift(5), race.play(race.due.options[0])))
    assert (ada.crashed, ada.dice, ada.costliest.chosen.risk) == (True, pytest.approx(0), 1)
    assert ada.decisions > DISASTER / 2
    assert "going out on that turn was 100%" in str(describe(ada.costliest)[1])


def test_being_lapped_is_not_a_gain():
    cars = [car("Ada", "s1.M7", crossings=2), car("Bo", "s1.L7")]
    dice = [4, 4]
    race = turn(turn(race_on(*cars, dice=dice, laps=2), 2, "s1.M10"), 2, "s1.L10")
    _ada, bo = split(race_on(*cars, dice=dice, laps=2), race.events)
    assert (bo.taken, bo.unrun > 10, abs(bo.traffic) < 0.2) == (1, True, True)


@pytest.mark.parametrize(
    ("seed", "weather"), [(1, "sun"), (2, "rain"), (3, "changeable"), (4, "changeable")]
)
def test_the_parts_add_up_to_the_turns_of_the_classification(seed, weather):
    race = Race(BOARD, "ABC", dice=SeededDice(seed), weather=weather)
    drive(race, ["rookie", "club", "ace"])
    splits = split_race(race.setup, race.events)
    for placing in race.classification:
        own = splits[placing.car]
        total = own.expected + own.dice + own.decisions + own.traffic
        assert total == pytest.approx(placing.turns + own.unrun)
        assert (own.unrun == pytest.approx(0)) is (placing.laps == 3)
        assert own.decisions >= 0
        assert read_split(json.loads(json.dumps(asdict(own)))) == own


def test_a_disqualified_car_keeps_the_turns_that_it_had_before_it():
    race = Race(BOARD, "AB", dice=SeededDice(1), laps=1)
    race.disqualify("B")
    _a, b = split_race(race.setup, drive(race).events)
    assert (b.taken, b.unrun, parts(b)) == (0, b.expected, (0, 0, 0))


def laps_by(bot, count):
    laps = [drive(QualifyingLap(BOARD, "A", dice=SeededDice(n)), [bot]) for n in range(count)]
    return [(lap.settle()[0], split_lap(lap.setup, lap.events)) for lap in laps]


def test_a_perfect_lap_differs_from_par_by_its_dice_alone():
    for noted, found in laps_by("ace", 10):
        assert parts(found) == (noted.rolls + noted.overshot - par(BOARD), 0, 0)


def test_a_weak_driver_has_no_worse_dice():
    found = [each for _noted, each in laps_by("rookie", 80)]
    dice = [each.dice for each in found]
    assert abs(fmean(dice)) < 3 * stdev(dice) / math.sqrt(len(dice))
    assert fmean(each.decisions for each in found) > 0.1
    assert max(abs(each.traffic) for each in found) < 1e-6


def test_ace_alone_loses_next_to_nothing_in_a_race():
    races = [drive(Race(BOARD, "A", dice=SeededDice(n)), ["ace"]) for n in range(10)]
    assert fmean(split_race(race.setup, race.events)[0].decisions for race in races) < 0.3


def test_rounded_parts_still_add_up():
    shown = Split(0, 9.02, 10, 0, 0.34, 0.64, 0, False, None).rounded(1)
    assert (shown.expected, shown.dice + shown.decisions, shown.traffic) == (9, 1, 0)
