"""A lap that passes from one marshal's phone to another, or to the desk."""

from qualifying.models import Lap
from qualifying.services import laps
from tests.club import refused
from tests.qualifying.test_laps import FINISH, ROLL, UNDO, send

TAKE_OVER = ["take_over", 7]


def test_after_a_take_over_the_first_phones_taps_are_refused_whether_behind_or_ahead(evening):
    send(evening, "Ana", [ROLL, ROLL])
    send(evening, "Ana", [ROLL, ROLL, TAKE_OVER, ROLL, ROLL])
    for count in (3, 4, 6):
        with refused("lap_taken_over"):
            send(evening, "Ana", [ROLL] * count)
    assert Lap.objects.get().rolls == 4


def test_undo_after_a_take_over_takes_back_the_last_real_tap(evening):
    send(evening, "Ana", [ROLL, ROLL, TAKE_OVER, UNDO])
    assert Lap.objects.get().rolls == 1


def test_a_lap_that_the_desk_removed_is_not_made_again_but_the_driver_can_run(club, evening):
    send(evening, "Ana", [ROLL, ROLL])
    laps.remove_lap(lap=Lap.objects.get(), actor=club.actor)
    for count in (2, 3):
        with refused("lap_removed"):
            send(evening, "Ana", [ROLL] * count)
    send(evening, "Ana", [ROLL], key="afresh")
    assert Lap.objects.get().rolls == 1


def test_a_lap_that_was_undone_comes_back_only_by_a_new_tap_on_the_same_phone(evening):
    send(evening, "Ana", [ROLL])
    send(evening, "Ana", [ROLL, TAKE_OVER, UNDO])
    send(evening, "Ana", [ROLL])
    with refused("lap_taken_over"):
        send(evening, "Ana", [ROLL, ROLL])
    assert not Lap.objects.exists()
    send(evening, "Ana", [ROLL, TAKE_OVER, UNDO, ROLL])
    assert Lap.objects.get().rolls == 1


def test_a_rerun_ordered_after_the_grid_is_set_can_be_marshalled_and_undone(evening):
    evening.rule(evening.qualify(Ana=15, Bo=16)["Ana"], "rerun")
    send(evening, "Ana", [ROLL, FINISH])
    send(evening, "Ana", [ROLL, FINISH, UNDO, ROLL, FINISH])
    assert evening.night.lap_of[evening.club.named("Ana").public_id].total == 2
