"""What standing orders choose, and when they leave it to the player."""

from engine.bots.orders import Aim, Misfit, follow
from engine.racing.decisions import StayOption
from engine.racing.gears import GearOption
from tests.engine.racing import car, every_die_is_rolled, race_on, turn  # noqa: F401


def ordered(race, gear, aim):
    outcome = follow(race, gear, aim)
    return None if isinstance(outcome, Misfit) else outcome


def rolled(gear, roll, *cars, **setting):
    race = race_on(*cars, dice=[roll], **setting)
    race.shift(gear)
    return race


def test_the_ordered_gear_is_taken_only_if_the_rules_allow_it():
    race = race_on(car("Ada", "s1.M12", 3))
    assert ordered(race, 4, None) == GearOption(4)
    assert ordered(race, 5, Aim.SAFEST) is None


def test_with_no_aim_the_player_is_asked_where_to_go():
    assert ordered(rolled(3, 6, car("Ada", "s1.M12", 3)), None, None) is None


def test_the_safest_cell_keeps_clear_of_debris_and_of_other_cars():
    race = rolled(3, 6, car("Ada", "s1.M12", 3), car("Bo", "s1.L18"), debris=["s1.M18"])
    move = ordered(race, None, Aim.SAFEST)
    assert (move.cell, move.brakes, move.debris) == ("s1.R17", 0, 0)


def test_the_furthest_cell_costs_no_more_than_it_must():
    move = ordered(rolled(3, 6, car("Ada", "s1.M12", 3)), None, Aim.FURTHEST)
    assert (move.cell, move.brakes) == ("s1.M18", 0)


def test_orders_brake_to_avoid_a_crash_and_never_put_the_car_out():
    # The longest way is across to s2.L39, and then by s2.L40 to the fourth cell of the corner: 6.
    saved = ordered(rolled(3, 7, car("Ada", "s2.M39", 3)), None, Aim.FURTHEST)
    assert (saved.cell[:2], saved.brakes, saved.out) == ("c2", 1, None)
    assert ordered(rolled(4, 12, car("Ada", "s2.M39", 3)), None, Aim.SAFEST) is None


def test_orders_never_enter_the_pits():
    race = rolled(3, 4, car("Ada", "s1.R1", 3))
    assert any(not option.route.cell.on_track for option in race.due.options)
    assert all(ordered(race, None, aim).route.cell.on_track for aim in Aim)


def test_only_the_furthest_takes_a_slipstream():
    race = race_on(car("Ada", "s1.M12", 4), car("Bo", "s1.M20", 4), dice=[7])
    turn(race, 4, "s1.M19")
    assert ordered(race, None, Aim.SAFEST) == StayOption()
    assert ordered(race, None, Aim.FURTHEST).cell in ("s1.L21", "s1.R21")


def test_a_car_that_had_to_take_1st_follows_only_an_order_for_1st():
    race = race_on(car("Ada", "s1.M12", 1, restarts=True), dice=[2])
    assert ordered(race, 4, Aim.FURTHEST) is None
    assert ordered(race, 1, Aim.FURTHEST).cell == "s1.M14"
