"""P: the pits. The way in is s1.R2 or s1.R3, the line is before p6, and the first box is b3."""

from dataclasses import replace

import pytest

from engine import PROUT, Car, Entrant, IllegalDecision, Race, SeededDice, drive
from engine.racing import events as e
from tests.engine.racing import (
    SAFE,
    SCHOOL,
    car,
    debris,
    due,
    ends,
    every_die_is_rolled,  # noqa: F401 - autouse
    gears,
    moves,
    points,
    race_on,
    refused,
    school,
    scripted,
    status,
    turn,
    where,
)


def in_the_box(*others, dice=(), box=3, rules=PROUT, **has):
    """Ada has come to her box in 2nd, and is to choose tyres and repairs."""
    ada = car("Ada", f"p{box}", 2, box=box, owes_pit_stop=True, **has)
    return turn(race_on(ada, *others, dice=[4, *dice], rules=rules), 2, f"b{box}")


def test_p1_by_default_pole_has_the_first_box():
    race = Race(SCHOOL, ["Ada", "Bo", Entrant("Cy", box=4), "Di"], dice=scripted([20]))
    assert [each.box.name for each in race.state.cars] == ["b3", "b4", "b4", "b3"]


@pytest.mark.parametrize("field", [[], list("ABCDEFG"), [Entrant("Ada", box=5)]])
def test_p1_the_field_must_fit_the_board(field):
    with pytest.raises(IllegalDecision) as refusal:
        Race(SCHOOL, field, dice=scripted([]))
    assert refusal.value.clause == "P1"


def test_p1_the_second_car_for_a_box_leaves_room_for_the_first_to_get_out():
    race = race_on(car("Ada", "s1.R3", 4, box=3), car("Bo", "b3", box=3), dice=[9, 7, 7])
    turn(turn(race, 4, "p2"), 4, "p9")
    assert points(race) == Car()
    race.disqualify("Bo")
    assert due(turn(race, 4, "b3")) == ("Ada", "service")


def test_p2_p4_a_car_enters_in_any_gear_and_must_stop_at_its_box():
    race = race_on(car("Ada", "s1.R1", 6), dice=[25])
    race.shift(6)
    assert {move.cell for move in moves(race) if "." not in move.cell} == {"b3"}
    with refused(race, "P2"):
        race.move("p7")
    race.move("b3")
    assert (points(race), due(race)) == (Car(), ("Ada", "service"))


@pytest.mark.parametrize(
    ("ada", "laps"),
    [
        pytest.param(car("Ada", "c5.R3", 3), 3, id="overshooting"),
        pytest.param(car("Ada", "s1.R1", 3, crossings=0), 3, id="from the grid"),
        pytest.param(car("Ada", "s1.R1", 3, crossings=3), 3, id="to end the last lap"),
        pytest.param(car("Ada", "s1.R1", 3), 1, id="in a race of one lap"),
    ],
)
def test_p2_when_the_pit_lane_is_closed(ada, laps):
    race = race_on(ada, laps=laps, dice=[5])
    race.shift(3)
    assert all("." in move.cell for move in moves(race))
    with refused(race, "P2"):
        race.move("p3")


@pytest.mark.parametrize(("stops", "is_open"), [(0, False), (1, True)])
def test_p2_a_way_in_from_a_corner_needs_the_corners_stops(stops, is_open):
    board = school({"in=s1.R2,s1.R3": "in=c5.R2"})
    race = race_on(car("Ada", "c5.R1", 2, stops=stops), board=board, dice=[3])
    race.shift(2)
    assert ("p2" in ends(race)) == is_open


def test_p2_the_pit_lane_closes_once_the_race_is_won():
    race = race_on(car("Bo", "s1.M9", crossings=3), car("Ada", "s1.R3"), dice=[1, 2])
    turn(race, 1, "s1.M10").shift(1)
    with refused(race, "P2"):
        race.move("p2")


def test_p3_e6_in_the_lane_a_car_drops_gears_for_nothing_and_cannot_brake():
    race = race_on(car("Ada", "p1", 6, box=8, owes_pit_stop=True), dice=[3])
    race.shift(2)
    assert [move.cell for move in moves(race)] == ["p4"]
    with refused(race, "P3"):
        race.move("p3")
    assert points(race) == Car()


def test_p3_e6_a_car_stops_behind_another_with_no_cost_collision_or_engine_check():
    race = race_on(car("Ada", "s1.R3", 5, box=8), car("Bo", "p5", 5), car("Cy", "b3"), dice=[20])
    assert (points(turn(race, 5, "p4")), due(race)) == (Car(), ("Bo", "gear"))


@pytest.mark.parametrize(("roll", "end"), [(2, "p3"), (3, "b3"), (4, "b3")])
def test_p4_the_box_needs_no_exact_roll(roll, end):
    race = race_on(car("Ada", "p1", 2, owes_pit_stop=True), dice=[roll])
    race.shift(2)
    assert ends(race) == {end}


@pytest.mark.parametrize(("wanted", "fitted"), [(None, "soft"), ("wet", "wet")])
def test_p4_e7_every_stop_fits_a_new_set(wanted, fitted):
    race = in_the_box(on="soft", tyres=1, tyre_age=3, dice=[SAFE])
    with refused(race, "P4"):
        race.shift(1)
    race.service(wanted)
    ada = race.car("Ada")
    assert (ada.tyres, ada.tyre_age, ada.points) == (fitted, 1, Car())


def test_p4_without_tyre_choice_the_kind_stays():
    race = in_the_box(rules=replace(PROUT, tyre_choice=False))
    with refused(race, "P4"):
        race.service("soft")


def test_p5_c3_two_repair_points_restore_one_each_and_make_the_stop_slow():
    race = in_the_box(body=1, brakes=2, engine=1)
    for repairs in (["body", "body", "engine"], ["brakes", "brakes"], ["gearbox"], ["tyres"]):
        with refused(race, "P5"):
            race.service(repairs=repairs)
    race.service(repairs=["engine", "body"])
    assert (points(race), race.car("Ada").repairs) == (Car(body=2, brakes=2, engine=2), 0)
    assert (where(race), due(race)) == ("b3", ("Ada", "gear"))


def test_c3_repair_points_that_are_spent_stay_spent():
    race = in_the_box(body=1, repairs=0)
    with refused(race, "P5"):
        race.service(repairs=["body"])


@pytest.mark.parametrize(("roll", "end"), [(1, "p3"), (2, "p3"), (3, "p4"), (10, "p7")])
def test_p6_e5_a_quick_stop_moves_half_the_roll_and_is_in_fourth(roll, end):
    race = in_the_box(dice=[roll])
    race.service("soft")
    assert [move.cell for move in moves(race)] == [end]
    race.move(end)
    assert (race.car("Ada").gear, gears(race)) == (4, [1, 2, 3, 4, 5])


def test_p6_after_a_slow_stop_the_car_leaves_in_any_gear_up_to_fourth():
    race = in_the_box(dice=[11, 7])
    race.service()
    assert gears(race) == [1, 2, 3, 4]
    with refused(race, "P6"):
        race.shift(5)
    assert where(turn(race, 4, "p9")) == "p9"


@pytest.mark.parametrize(("box", "out"), [(3, "s1.R17"), (8, "s1.R22")])
def test_p7_t1_a_lap_through_the_pits_counts_once_and_ages_no_tyres(box, out):
    race = race_on(car("Ada", "s1.R3", 4, box=box), dice=[12, SAFE, 12])
    turn(race, 4, f"b{box}").service()
    ada = turn(race, 4, out).car("Ada")
    assert (ada.laps, ada.tyre_age, ada.owes_pit_stop) == (1, 1, False)


def test_e6_a_car_whose_ways_out_are_all_taken_waits_at_no_cost():
    cars = car("Ada", "p8", 4, crossings=2), car("Bo", "s1.R14"), car("Cy", "s1.R15")
    assert points(turn(race_on(*cars, dice=[12]), 4, "p10")) == Car()


def test_e6_back_on_the_track_a_car_can_be_blocked_and_collide():
    wall = car("Bo", "s1.R15"), car("Cy", "s1.M15")
    race = race_on(car("Ada", "p10", 2, crossings=2), *wall, dice=[3, *[SAFE] * 4])
    assert points(turn(race, 2, "s1.R14")) == Car(brakes=1)


def test_e6_d3_a_top_roll_out_of_the_pits_strains_the_engine():
    race = race_on(car("Ada", "p10", 4, crossings=2), dice=[20, 1])
    assert points(turn(race, 5, "s1.R34")) == Car(engine=2)


def test_e4_pit_cells_hold_no_debris():
    race = race_on(car("Ada", "s1.R1", 2, handling=1), debris=["s1.R2"], dice=[3, 1])
    assert (status(turn(race, 2, "p2")), debris(race)) == ("retired", {"s1.R2"})


def test_e7_a_quick_stop_ends_behind_a_car_at_no_cost():
    race = in_the_box(car("Bo", "p5"), dice=[10])
    race.service()
    race.move("p4")
    assert points(race) == Car()


def test_e7_also_when_that_car_is_on_the_track():
    wall = car("Bo", "s1.R15"), car("Cy", "s1.M15")
    race = in_the_box(*wall, box=8, crossings=2, dice=[10, *[SAFE] * 4])
    race.service()
    race.move("s1.R14")
    assert points(race) == Car()


def test_e7_a_car_that_cannot_leave_its_box_waits_at_no_cost():
    race = race_on(car("Ada", "b3", 2), car("Bo", "p3"), dice=[4])
    assert (points(turn(race, 2, "b3")), due(race)) == (Car(), ("Bo", "gear"))


@pytest.mark.parametrize("boxes", [(3, 3, 3), (8, 4, 3), (3, 4, 4)])
def test_bots_do_not_get_stuck_in_the_pits(boxes):
    cars = [
        car(name, at, 3, box=box, tyres=1, owes_pit_stop=at[0] == "p")
        for name, at, box in zip(("Ada", "Bo", "Cy"), ("p2", "p1", "s1.R2"), boxes, strict=True)
    ]
    race, dice = race_on(*cars, laps=2, round=1), SeededDice(1)
    race.dice.roll = lambda faces: dice.roll(faces) if dice.rolled < 1000 else pytest.fail("stuck")
    drive(race)
    assert {0, 1} <= {event.car for event in race.events if isinstance(event, e.Serviced)}
    assert all(each.cell.on_track or each.status == "finished" for each in race.state.cars)


def test_e7_a_quick_roll_is_a_slow_stop_if_the_lane_beside_the_box_is_taken():
    race = race_on(car("Ada", "b3", 2, owes_pit_stop=True), car("Bo", "p3"), dice=[4, 1])
    turn(race, 2, "b3").service()
    assert (race.car("Ada").gear, due(race)) == (2, ("Bo", "gear"))
