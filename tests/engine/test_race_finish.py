"""F and E8: the flag, the classification and disqualification."""

import pytest

from engine import PROUT, WEB, Car
from engine.racing.state import Status
from tests.engine.racing import (
    car,
    debris,
    due,
    every_die_is_rolled,  # noqa: F401 - autouse
    moves,
    points,
    race_on,
    refused,
    result,
    school,
    status,
    turn,
    where,
)

WINNER = car("Win", "s1.L9", crossings=3)


def won(*others, dice=()):
    return turn(race_on(WINNER, *others, dice=[1, *dice]), 1, "s1.L10")


@pytest.mark.parametrize("rules", [PROUT, WEB])
@pytest.mark.parametrize(("lap", "then"), [(2, "racing"), (3, "finished")])
def test_f1_the_race_is_three_laps(rules, lap, then):
    race = race_on(car("Ada", "s1.M9", crossings=lap), rules=rules, dice=[1])
    assert status(turn(race, 1, "s1.M10")) == then


def test_f1_then_each_car_finishes_at_the_line_and_ranks_by_laps_and_order_of_crossing():
    race = won(
        car("lapped", "s1.R9", crossings=2),
        car("second", "s1.L8", crossings=3),
        car("third", "s1.R8", crossings=3),
        dice=[1, 2, 2],
    )
    turn(turn(turn(race, 1, "s1.R10"), 1, "s1.L10"), 1, "s1.R10")
    placings = [(placing.name, placing.laps) for placing in race.classification]
    assert placings == [("Win", 3), ("second", 3), ("third", 3), ("lapped", 2)]
    with refused(race, "F1"):
        race.shift(1)


@pytest.mark.parametrize("box", [3, 8])
def test_f1_a_car_in_the_pit_lane_finishes_there_without_stopping(box):
    race = won(car("Ada", "p1", 4, box=box, crossings=2, owes_pit_stop=True), dice=[12])
    assert (status(turn(race, 4, "p6")), race.car("Ada").laps) == ("finished", 2)


def test_f1_a_car_in_its_box_drives_to_the_line():
    assert status(turn(won(car("Ada", "b3", crossings=2), dice=[7]), 4, "p6")) == "finished"


def test_f1_p2_a_car_in_the_pit_lane_that_has_begun_another_lap_still_stops():
    race = won(car("Ada", "p6", 4, box=8, crossings=3, owes_pit_stop=True), dice=[12])
    assert due(turn(race, 4, "b8")) == ("Ada", "service")


def test_f2_cars_that_are_out_follow_the_furthest_first_and_then_the_later():
    out = {"status": Status.RETIRED}
    race = race_on(
        car("near", "s2.M1", since=9, **out),
        car("earlier", "s2.L5", since=1, **out),
        car("later", "s2.R5", since=2, **out),
        car("a lap on", "s1.M12", crossings=2, **out),
        car("running", "s1.M12"),
    )
    assert result(race) == ["running", "a lap on", "later", "earlier", "near"]


def test_f2_with_every_car_out_the_race_is_over():
    race = race_on(car("Ada", "s2.M1", body=1), car("Bo", "s2.M3", body=1), dice=[1, 1, 1])
    assert (due(turn(race, 1, "s2.M2")), result(race)) == (None, ["Bo", "Ada"])


def test_f2_m7_a_car_that_cannot_pay_at_the_flag_wins_nothing_but_got_furthest():
    cars = car("Ada", "c5.M3", 4, crossings=3), car("Bo", "s2.M40", 3, crossings=3)
    race = turn(turn(race_on(*cars, dice=[12, 6]), 4, "s1.M10"), 3, "s3.M2")
    assert (status(race), race.car("Ada").laps, race.state.is_won) == ("retired", 2, False)
    assert result(race) == ["Ada", "Bo"]


def test_f2_m4_a_crashed_car_got_no_further_than_its_corner():
    last_straight = "straight 40 40 40\ncorner stops=1 short=3 long=3\n  L  | . . ."
    board = school({last_straight: last_straight.replace("40", "2")})
    bo = car("Bo", "c5.L1", crossings=3, status=Status.RETIRED)
    race = race_on(car("Ada", "c4.M3", 5, crossings=3), bo, board=board, dice=[19])
    assert (where(turn(race, 5, "s1.M10")), result(race)) == ("s5.M1", ["Bo", "Ada"])


def test_f3_a_disqualified_driver_leaves_no_debris_and_is_listed_last():
    race = race_on(car("Ada", "s2.M9"), car("Bo", "s2.M1", status=Status.RETIRED))
    race.disqualify("Ada")
    assert (due(race), debris(race), result(race)) == (None, set(), ["Bo", "Ada"])
    with refused(race, "F3"):
        race.disqualify("Ada")


def test_f3_in_mid_turn_the_turn_ends_there():
    race = race_on(car("Ada", "s2.M1", 5), car("Bo", "s2.M22", 5), track="dry", dice=[20])
    assert due(turn(race, 5, "s2.M21")) == ("Ada", "slipstream")
    race.disqualify("Ada")
    assert due(race) == ("Bo", "gear")


def test_f3_of_another_car_opens_the_way_for_a_roll_that_is_already_made():
    race = race_on(car("Ada", "c1.M1"), car("Bo", "c1.M2"), dice=[2])
    race.shift(1)
    (blocked,) = (move for move in moves(race) if move.lost == 2)
    race.disqualify("Bo")
    with refused(race, "G2"):
        race.play(blocked)
    race.move("c1.M3")
    assert (points(race), due(race)) == (Car(), ("Ada", "gear"))


def test_f3_after_the_flag_the_others_move_up():
    race = turn(won(car("Ada", "s1.R9", crossings=3), dice=[1]), 1, "s1.R10")
    race.disqualify("Win")
    assert result(race) == ["Ada", "Win"]


def test_e8_neither_traffic_nor_damage_touches_a_finishing_move():
    wall = car("Bo", "s1.L10"), car("Cy", "s1.M11"), car("Di", "s1.R10")
    race = race_on(car("Ada", "s1.M8", 4, crossings=3), *wall, debris=["s1.M9"], dice=[12])
    assert (status(turn(race, 4, "s1.M10")), points(race)) == ("finished", Car())


def test_e8_paying_the_last_tyre_point_at_the_flag_is_no_spin():
    race = race_on(car("Ada", "c5.M3", 4, crossings=3, tyres=10), dice=[12])
    ada = turn(race, 4, "s1.M10").car("Ada")
    assert (ada.status, ada.points.tyres, ada.restarts) == ("finished", 0, False)


def test_e8_t3_a_skid_can_carry_a_car_over_the_line():
    race = race_on(car("Ada", "c5.M2", 4, crossings=3, stops=1), track="rain", dice=[9])
    assert status(turn(race, 4, "s1.M10")) == "finished"


def test_e8_l1_so_can_a_slipstream():
    race = race_on(car("Ada", "s1.M2", 4, crossings=3), car("Bo", "s1.M10", 4), dice=[7])
    turn(race, 4, "s1.M9").move("s1.L10")
    assert status(race) == "finished"


def test_e8_the_others_still_strain_their_engines_and_the_weather_still_turns():
    cars = car("Ada", "s1.M8", 5, crossings=3, engine=1), car("Bo", "s2.M1", 5)
    race = turn(race_on(*cars, track="dry", dice=[20, 1, 1]), 5, "s1.M10")
    assert (status(race), points(race, "Bo").engine, race.state.track) == ("finished", 2, "wet")


def test_f3_of_the_car_ahead_takes_the_slipstream_away():
    race = turn(race_on(car("Ada", "s2.M1", 4), car("Bo", "s2.M9", 4), dice=[7]), 4, "s2.M8")
    race.disqualify("Bo")
    assert moves(race) == []
    race.stay()
    assert due(race) == ("Ada", "gear")
