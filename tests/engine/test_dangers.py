"""What could put a car out, on this turn or the next, held against races that are really played."""

import random

import pytest

from engine import PROUT, WEB, QualifyingLap, Race
from engine.analysis.dangers import Danger, Lookahead
from engine.bots.orders import Aim, Misfit, follow
from engine.dice import GEAR_DICE
from engine.racing.decisions import StayOption
from engine.racing.gears import GearOption
from tests.engine.boards import CIRCUITS, read
from tests.engine.racing import SAFE, SCHOOL, car, race_on


def dangers(race):
    ahead = Lookahead(race)
    return {option.gear: ahead.of_gear(option) for option in race.due.options}


def test_m4_an_order_for_a_gear_that_crashes_on_any_roll_is_handed_back():
    # Six cells at most stay inside turn 2, and the brakes make that nine. 4th rolls up to 12.
    race = race_on(car("Ada", "s2.M39", 3))
    assert follow(race, 4, Aim.SAFEST) == follow(race, 4, None) == Misfit.OUT
    assert follow(race, 2, Aim.SAFEST) == GearOption(2)


def test_g3_a_gear_is_in_danger_if_the_car_cannot_then_change_down_far_enough():
    # A 20 in 5th ends 11 cells at most from the end of turn 2. The car must take 4th, up to 12.
    worn = {"brakes": 0, "gearbox": 0}
    assert dangers(race_on(car("Ada", "s2.M15", 4, **worn))) == {
        3: None,
        4: None,
        5: Danger.NEXT_TURN,
    }
    # With a gearbox point it drops to 3rd, whose 8 ends in the corner.
    assert dangers(race_on(car("Ada", "s2.M15", 4, **worn | {"gearbox": 1})))[5] is None


def test_the_furthest_cell_is_the_furthest_that_leaves_a_safe_gear():
    race = race_on(car("Ada", "s2.M23", 5, brakes=1, gearbox=0), dice=[12])
    race.shift(5)
    # 4th rolls up to 12, or 11 with the brake. Turn 2 ends 10 cells from s2.M35, and 11 from R34.
    assert follow(race, None, Aim.FURTHEST).cell == "s2.R34"


def test_d3_a_gear_with_a_top_roll_could_take_the_last_engine_point():
    race = race_on(car("Ada", "s2.M1", 4, engine=1))
    assert (follow(race, 5, Aim.SAFEST), follow(race, 4, Aim.SAFEST)) == (
        Misfit.DAMAGE,
        (4, 0, 0, 0),
    )


def test_d1_orders_brake_short_of_debris_that_could_take_the_last_handling_point():
    wall = ["s1.L17", "s1.M18", "s1.R17"]
    race = race_on(car("Ada", "s1.M12", 3, handling=1), dice=[6], debris=wall)
    race.shift(3)
    move = follow(race, None, Aim.FURTHEST)
    assert (move.debris, move.brakes) == (0, 1)


def test_an_order_that_the_rules_do_not_allow_says_so():
    assert follow(race_on(car("Ada", "s1.M12", 3)), 5, Aim.SAFEST) == Misfit.ILLEGAL_GEAR
    spun = race_on(car("Ada", "s1.M12", 1, restarts=True), dice=[2])
    assert follow(spun, 2, None) == Misfit.FORCED_FIRST


def test_q3_a_qualifying_lap_is_judged_with_free_downshifts():
    lap = QualifyingLap(SCHOOL, "Ada", dice=Loaded())
    lap.play(lap.due.options[0])
    assert set(dangers(lap).values()) == {None}


class Loaded:
    """Gives the gear die the face that it is told, and every d20 a roll that harms nobody."""

    def __init__(self, face=1):
        self.face = face

    def roll(self, faces):
        return SAFE if len(faces) == 20 else self.face


def at_turn(setup, state, face):
    return Race.from_turn(setup, Loaded(face), state, (0,))


def rolled(setup, state, gear, face):
    race = at_turn(setup, state, face)
    if race.due.kind == "gear":
        race.shift(gear)
    return race


def on_track(race):
    return [move for move in race.due.options if move.route.cell.on_track]


def has_a_safe_gear(setup, state):
    """By trying every face of every gear."""
    first = at_turn(setup, state, 1)
    gears = [option.gear for option in first.due.options] if first.due.kind == "gear" else [1]
    return any(
        all(
            any(not move.out for move in on_track(rolled(setup, state, gear, face)))
            for face in set(GEAR_DICE[gear])
        )
        for gear in gears
    )


def comes_through(setup, state, gear, face, move):
    """Whether the car is not out after this move, and then has a safe gear."""
    race = rolled(setup, state, gear, face)
    race.dice.face = 1
    race.play(move)
    if not race.due:
        return race.state.is_won
    return has_a_safe_gear(setup, race.turn_began_at[0])


def any_position(seed):
    chance = random.Random(seed)
    board = read(chance.choice(CIRCUITS))
    cell = chance.choice([cell for cell in board.cells.values() if cell.on_track])
    points = {part: chance.randint(0, 3) for part in ("tyres", "brakes", "gearbox")}
    ada = car(
        "Ada",
        cell.name,
        chance.randint(1, 6),
        on=chance.choice(("hard", "soft", "wet")),
        stops=chance.randint(0, cell.section.stops),
        tyre_age=chance.randint(1, 3),
        **points,
    )
    track, rules = chance.choice(("sun", "rain")), chance.choice((PROUT, WEB))
    return race_on(ada, board=board, track=track, rules=rules, laps=chance.randint(1, 2))


@pytest.mark.slow
@pytest.mark.parametrize("first_seed", [0, 20])
def test_a_face_is_safe_exactly_when_some_move_comes_through_two_real_turns(first_seed):
    met = set()
    for seed in range(first_seed, first_seed + 20):
        race = any_position(seed)
        setup, state = race.setup, race.turn_began_at[0]
        for option in race.due.options:
            for face, danger in Lookahead(race).faces(option):
                turn = setup, state, option.gear, face.roll
                moves = on_track(rolled(*turn))
                is_safe = any(comes_through(*turn, move) for move in reversed(moves))
                assert is_safe == (danger is None), (seed, option, face.roll)
                met.add(danger)
    assert met == {None, Danger.NEXT_TURN, Danger.OUT}


@pytest.mark.parametrize("aim", Aim)
def test_after_a_gear_that_orders_took_their_move_comes_through_on_every_roll(aim):
    for seed in range(100, 115):
        race = any_position(seed)
        setup, state = race.setup, race.turn_began_at[0]
        for gear in (g for g in GEAR_DICE if isinstance(follow(race, g, aim), GearOption)):
            for face in set(GEAR_DICE[gear]):
                move = follow(rolled(setup, state, gear, face), None, aim)
                assert comes_through(setup, state, gear, face, move), (seed, gear, face)


def test_l1_orders_turn_down_a_slipstream_that_leaves_no_safe_gear():
    cars = car("Ada", "s2.M21", 5, brakes=0, gearbox=0), car("Bo", "s2.M33", 5)
    race = race_on(*cars, dice=[11])
    race.shift(5)
    race.move("s2.M32")
    assert Lookahead(race).of_staying() is None
    assert follow(race, None, Aim.FURTHEST) == StayOption()
