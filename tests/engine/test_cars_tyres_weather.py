import json
from dataclasses import replace

import pytest

from engine.cars import STANDARD, Car, car_faults
from engine.rules import PROUT, WEB, read_rules, write_rules
from engine.tyres import Grip, Tyres, grip
from engine.weather import Weather, read_weather_table
from tests.club import refused


def faults(car, rules=PROUT):
    return list(map(str, car_faults(car, rules)))


def test_c1_the_standard_car_is_legal_and_is_the_only_one_where_cars_are_not_built():
    stock = replace(PROUT, built_cars=False)
    assert (STANDARD, faults(STANDARD), faults(STANDARD, stock)) == ((6, 3, 3, 3, 3, 2), [], [])
    assert faults(Car(tyres=5, engine=4), stock) == [
        "this season races the standard car: 6, 3, 3, 3, 3, 2."
    ]


def test_c2_a_built_car_shares_out_twenty_points_within_each_parts_limit():
    assert faults(Car(14, 2, 1, 1, 1, 1)) == faults(Car(3, 7, 7, 1, 1, 1)) == []
    assert faults(Car(engine=2)) == ["the car has 19 points, and must have 20."]
    assert faults(Car(15, 1, 1, 1, 1, 1)) == ["Tyres: 15 is outside 1 to 14."]
    assert faults(Car(3, 8, 3, 3, 3, 0)) == [
        "Brakes: 8 is outside 1 to 7.",
        "Handling: 0 is outside 1 to 7.",
    ]


def test_c2_a_season_may_change_the_figures():
    assert faults(Car(3, 8, 3, 3, 3, 2), replace(PROUT, car_points=22, most_other_points=8)) == []


@pytest.mark.parametrize(
    ("tyres", "age", "dry", "rain"),
    [
        ("hard", 1, Grip(1), Grip(1, skid=3)),
        ("hard", 4, Grip(1), Grip(1, skid=3)),
        ("soft", 1, Grip(2, may_move_one_more=True), Grip(1, skid=3)),
        ("soft", 2, Grip(2), Grip(1, skid=3)),
        ("soft", 3, Grip(3, moves_one_fewer=True), Grip(3, moves_one_fewer=True, skid=3)),
        ("wet", 2, Grip(2), Grip(1, skid=1)),
        ("wet", 3, Grip(3), Grip(1, skid=1)),
    ],
)
def test_t2_each_set_has_its_factor_and_its_change_to_a_move(tyres, age, dry, rain):
    assert [grip(Tyres(tyres), wet=wet, age=age) for wet in (False, True)] == [dry, rain]


def test_w1_a_d20_is_read_on_the_circuits_table():
    table = read_weather_table("Sun: 7\u201320, rain 1, changeable=2-6")
    assert [table.weather(roll) for roll in (1, 2, 6, 7, 20)] == [
        *("rain", "changeable", "changeable", "sun", "sun")
    ]
    assert str(table) == "rain=1 changeable=2-6 sun=7-20"


@pytest.mark.parametrize(
    ("text", "code", "saying"),
    [
        ("rain=1-5 sun=7-20", "weather_missing", "6"),
        ("rain=1-7 sun=7-20", "weather_twice", "7"),
        ("rain=1-7 sun=8-21", "not_a_d20", "21"),
        ("snow=1-20", "bad_weather_table", "rain="),
    ],
)
def test_w1_a_table_must_cover_each_face_once(text, code, saying):
    with refused(code, saying):
        read_weather_table(text)


def test_w2_changeable_weather_starts_dry():
    assert [weather for weather in Weather if weather.starts_wet] == ["rain"]


def test_a_rule_set_survives_being_stored_and_an_older_copy_gains_newer_settings():
    own = replace(WEB, laps=2, engine_figures=((-5, 2), (20, 6)))
    assert read_rules(json.loads(json.dumps(write_rules(own)))) == own
    assert read_rules({"name": "web", "laps": 5}) == replace(WEB, laps=5)
