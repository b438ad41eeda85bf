"""Celery's job. Every deadline and every bot's turn is a row, which the sweep finds too."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery import shared_task
from celery.worker import state
from django.utils import timezone, translation

from league.services.upkeep import note_failure
from races.web.models import WebRace
from races.web.queries import owed_to_stand_ins, web_races
from races.web.services.stages import go_on
from races.web.services.stand_ins import stand_in
from races.web.services.timekeeping import OUTAGE, keep_time, make_up_for_outage

# Two threads on one race would do no harm, but one of them would think for nothing.
_in_hand: set[int] = set()
_choosing = threading.Lock()


@shared_task
def run_web_races() -> None:
    """Play on in every race, until each is waiting for a person."""
    failed: set[int] = set()
    while state.should_stop is None:
        with _next_race(failed) as key:
            if key is None:
                return
            try:
                while state.should_stop is None and _step(key):
                    keep_time()
            except Exception as error:  # noqa: BLE001 - one race must not hold up the others
                note_failure(f"web race {key}", error)
                failed.add(key)


@contextmanager
def _next_race(failed: set[int]) -> Iterator[int | None]:
    owed = {
        *keep_time().values_list("pk", flat=True),
        *WebRace.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True),
        *owed_to_stand_ins().values_list("web", flat=True),
    }
    with _choosing:
        key = min(owed - failed - _in_hand, default=None)
        _in_hand.update(() if key is None else [key])
    try:
        yield key
    finally:
        _in_hand.difference_update([key])


def _step(key: int) -> bool:
    """Do one thing that the race is owed, and say whether there was any."""
    if not (web := web_races().filter(pk=key).first()):
        return False
    now, owed = timezone.now(), owed_to_stand_ins().filter(web=web)
    # A reason for stopping is stored in words, for the league's commissioners.
    with translation.override(web.race.league.language):
        if web.watched_at < now - OUTAGE and keep_time().filter(pk=key).exists():
            make_up_for_outage(web=web)
        elif decision := next(iter(owed.select_related("seat__driver", "seat__player")), None):
            stand_in(web=web, decision=decision)
        elif web.due_at and web.due_at <= now:
            go_on(web=web)
        else:
            return False
    return True
