"""C, D, W and L: what follows a move."""

from dataclasses import replace

import pytest

from engine import PROUT, Car, Race
from engine.racing import events as e
from tests.engine.racing import (
    SAFE,
    SCHOOL,
    car,
    debris,
    due,
    ends,
    every_die_is_rolled,  # noqa: F401 - autouse
    points,
    race_on,
    scripted,
    status,
    turn,
)


@pytest.mark.parametrize(
    ("track", "roll", "left"),
    [("sun", 4, 1), ("sun", 5, 2), ("dry", 5, 2), ("wet", 5, 1), ("rain", 5, 1), ("rain", 6, 2)],
)
def test_d1_a_d20_for_each_debris_cell_entered(track, roll, left):
    littered = ["s2.M1", "s2.M2", "s2.M4"]
    race = race_on(car("Ada", "s2.M1", 2), debris=littered, track=track, dice=[3, SAFE, roll])
    assert points(turn(race, 2, "s2.M4")) == Car(handling=left)
    assert debris(race) == set(littered)


@pytest.mark.parametrize(("track", "roll", "left"), [("sun", 9, 1), ("sun", 10, 2), ("rain", 1, 2)])
def test_d1_the_figures_are_settings(track, roll, left):
    rules = replace(PROUT, debris_figure=9, wet_debris_figure=0)
    race = race_on(
        car("Ada", "s2.M1", 2), debris=["s2.M2"], track=track, rules=rules, dice=[3, roll]
    )
    assert points(turn(race, 2, "s2.M4")) == Car(handling=left)


def test_c4_c5_e4_the_last_handling_point_ends_the_race_after_all_the_debris_rolls():
    cars = car("Ada", "s2.M1", 2, handling=1), car("Bo", "s2.M5")
    race = turn(race_on(*cars, debris=["s2.M2", "s2.M3"], dice=[3, 1, 1]), 2, "s2.M4")
    assert (status(race), points(race).handling) == ("retired", 0)
    assert debris(race) == {"s2.M2", "s2.M3", "s2.M4"}


def test_c4_a_car_that_is_out_blocks_nobody():
    race = race_on(
        car("Ada", "c1.M1", body=1),
        car("Bo", "c1.M3"),
        car("Cy", "s1.M40", 2),
        dice=[1, SAFE, 1, 3],
    )
    turn(race, 1, "c1.M2").disqualify("Bo")
    race.shift(2)
    assert status(race) == "retired"
    assert "c1.M3" in ends(race)


def test_c5_a_cell_holds_one_marker():
    race = turn(race_on(car("Ada", "s2.M1", 6), debris=["s2.M1"], dice=[2]), 2, "s2.M3")
    assert not any(isinstance(event, e.DebrisLaid) for event in race.events)


def test_d2_the_cars_ahead_and_beside_roll_once_and_the_mover_once_for_each():
    race = race_on(
        car("Ada", "s2.M3", 2),
        car("ahead", "s2.M6"),
        car("beside", "s2.L4"),
        car("also beside", "s2.R5"),
        car("diagonal", "s2.L6"),
        dice=[2, *[SAFE] * 6],
    )
    turn(race, 2, "s2.M5")
    rolls = [x for x in race.events if isinstance(x, e.Rolled) and x.purpose == "collision"]
    assert sorted(roll.car for roll in rolls) == [0, 0, 0, 1, 2, 3]


def test_d2_the_car_directly_behind_is_not_concerned():
    turn(race_on(car("Ada", "s2.M1", 2), car("Bo", "s2.M2"), dice=[3]), 2, "s2.M3")


@pytest.mark.parametrize(
    ("track", "roll", "left"), [("sun", 1, 2), ("sun", 2, 3), ("rain", 2, 2), ("rain", 3, 3)]
)
def test_d2_c5_a_collision_costs_a_body_point_and_lays_debris(track, roll, left):
    race = race_on(car("Ada", "s2.M1"), car("Bo", "s2.M3"), track=track, dice=[1, roll, roll])
    turn(race, 1, "s2.M2")
    assert (points(race).body, points(race, "Bo").body) == (left, left)
    assert debris(race) == ({"s2.M2", "s2.M3"} if left == 2 else set())


def test_e4_all_the_collision_rolls_are_made_before_anyone_leaves():
    cars = car("Ada", "s2.M1", body=1), car("Bo", "s2.M3", body=1), car("Cy", "s2.L2")
    race = turn(race_on(*cars, dice=[1, 1, 1, 1, 1]), 1, "s2.M2")
    assert [each.points.body for each in race.state.cars] == [0, 0, 2]
    assert due(race) == ("Cy", "gear")


def test_e2_a_car_that_spins_collides_as_usual():
    race = race_on(car("Ada", "c1.M3", tyres=1), car("Bo", "s2.M2"), dice=[1, 1, 1])
    assert points(turn(race, 1, "s2.M1")) == Car(tyres=0, body=2)


@pytest.mark.parametrize(("gear", "roll"), [(5, 20), (6, 30)])
def test_d3_a_top_roll_strains_every_engine_on_the_track_in_fifth_or_sixth(gear, roll):
    race = race_on(
        car("Ada", "s2.M1", gear),
        car("fifth", "s5.M1", 5),
        car("sixth", "s5.M9", 6, engine=1),
        car("fourth", "s5.M20", 4),
        car("pits", "p2", 6),
        dice=[roll, 4, 4, 4],
    )
    turn(race, gear, f"s2.M{1 + roll}")
    assert [each.points.engine for each in race.state.cars] == [2, 2, 0, 3, 3]
    assert status(race, "sixth") == "retired"
    assert debris(race) == {f"s2.M{1 + roll}", "s5.M1", "s5.M9"}


@pytest.mark.parametrize(
    ("track", "temperature", "from_temperature", "figure"),
    [
        ("sun", None, False, 4),
        ("rain", None, False, 3),
        ("sun", 35, False, 4),
        ("sun", 30, True, 5),
        ("sun", 14, True, 3),
        ("rain", 15, True, 4),
        ("rain", None, True, 3),
    ],
)
def test_d3_the_engine_figure(track, temperature, from_temperature, figure):
    rules = replace(PROUT, temperature_in_race=from_temperature)
    setup = {"track": track, "temperature": temperature, "rules": rules}
    for roll, left in ((figure, 2), (figure + 1, 3)):
        race = race_on(car("Ada", "s2.M1", 5), dice=[20, roll], **setup)
        assert points(turn(race, 5, "s2.M21")).engine == left


def test_d3_e5_reads_the_bare_die():
    turn(race_on(car("Ada", "s2.M1", 5, on="soft"), dice=[19], track="dry"), 5, "s2.M21")
    turn(race_on(car("Ada", "s2.M1", 5), dice=[20, SAFE]), 5, "s2.M19", brakes=2)


def test_d1_to_d4_come_in_that_order():
    cars = car("Ada", "s2.M1", 5), car("Bo", "s2.M22")
    race = race_on(*cars, debris=["s2.M9"], track="dry", dice=[20, *[SAFE] * 5])
    turn(race, 5, "s2.M21")
    purposes = [event.purpose for event in race.events if isinstance(event, e.Rolled)]
    assert purposes == ["gear", "debris", "collision", "collision", "engine", "weather"]


@pytest.mark.parametrize(
    ("before", "roll", "after"),
    [
        ("dry", 1, "wet"),
        ("dry", 6, "dry"),
        ("dry", 11, "sun"),
        ("wet", 5, "rain"),
        ("wet", 10, "wet"),
        ("wet", 20, "dry"),
    ],
)
def test_d4_w2_changeable_weather_moves_one_step(before, roll, after):
    race = race_on(car("Ada", "s2.M1", 5), track=before, dice=[20, SAFE, roll])
    assert turn(race, 5, "s2.M21").state.track == after


@pytest.mark.parametrize("track", ["sun", "rain"])
def test_w2_sun_and_rain_are_final(track):
    race = race_on(car("Ada", "s2.M1", 5), track=track, dice=[20, SAFE])
    assert turn(race, 5, "s2.M21").state.track == track


@pytest.mark.parametrize(
    ("weather", "is_on", "track"),
    [("changeable", True, "dry"), ("rain", True, "rain"), ("rain", False, "sun")],
)
def test_w2_changeable_starts_dry_and_a_race_without_weather_is_sunny(weather, is_on, track):
    rules = replace(PROUT, weather=is_on)
    race = Race(SCHOOL, ["Ada"], dice=scripted([20]), rules=rules, weather=weather)
    assert race.state.track == track
