from league.scoring import Row
from league.scoring.penalties import Penalty, apply_penalties
from league.scoring.rows import Kind, Side
from tests.club import race


def after(rows, *penalties):
    return {row.driver: row.position for row in apply_penalties(rows, penalties)}


def on(name, places=None, **options):
    return Penalty(
        Side.TEAM if name in ("Comet", "Heron") else Side.DRIVER, name, 1, places, **options
    )


def test_cars_behind_a_disqualified_one_move_up():
    assert after(race(1, "Ana Bo Cleo"), on("Bo")) == {"Ana": 1, "Bo": None, "Cleo": 2}


def test_a_shared_car_keeps_its_place_while_one_driver_is_left():
    rows = [Row(1, "Ana", 1), Row(1, "Bo", 1), Row(1, "Cleo", 2)]
    assert after(rows, on("Bo", shared_drives=True)) == {"Ana": 1, "Bo": None, "Cleo": 2}


def test_a_car_loses_places_but_no_further_than_last():
    assert after(race(1, "Ana Bo Cleo Dev"), on("Ana", 2)) == {
        "Bo": 1,
        "Cleo": 2,
        "Ana": 3,
        "Dev": 4,
    }
    assert after(race(1, "Ana Bo"), on("Ana", 9)) == {"Bo": 1, "Ana": 2}


def test_a_teams_cars_lose_places_and_stay_in_their_order():
    assert after(race(1, "Ana Bo Cleo Dev"), on("Comet", 1)) == {
        "Cleo": 1,
        "Ana": 2,
        "Bo": 3,
        "Dev": 4,
    }
    assert after(race(1, "Ana Bo Cleo"), on("Comet", 5)) == {"Cleo": 1, "Ana": 2, "Bo": 3}


def test_places_are_lost_among_the_cars_that_were_not_disqualified():
    assert after(race(1, "Ana Bo Cleo"), on("Ana", 1), on("Bo")) == {
        "Cleo": 1,
        "Ana": 2,
        "Bo": None,
    }


def test_a_penalty_touches_only_its_own_heat():
    for other in (
        race(2, "Ana Bo"),
        race(1, "Ana Bo", kind=Kind.SPRINT),
        race(1, "Ana Bo", table="B"),
    ):
        assert apply_penalties(other, [on("Ana", table="A")]) == other
