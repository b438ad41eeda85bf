"""Gives back the time that a pause took, or that the server was off for."""

import datetime as dt

from django.db.models import Q, QuerySet
from django.utils import timezone

from races.web.models import Stage, WebRace
from races.web.queries import open_decisions, ticking
from races.web.services.asking import REMINDER
from races.web.services.locking import locked
from races.web.track import current_run

# How often a job notes that it is watching, and the silence that means that the server was off.
HEARTBEAT = dt.timedelta(seconds=5)
OUTAGE = dt.timedelta(seconds=15)
# A start that was missed waits this long for the last cars, or for a turn's time if that is longer.
LATE_START = dt.timedelta(minutes=10)


def keep_time() -> QuerySet[WebRace]:
    """Note that the running clocks are watched. Gives the races whose clocks were not."""
    now = timezone.now()
    timed = ticking().filter(Q(deadline__isnull=False) | Q(web__race__stage=Stage.QUALIFYING))
    races = WebRace.objects.filter(pk__in=timed.values("web"))
    # Looking first keeps an idle site from writing.
    if (watched := races.filter(watched_at__range=(now - OUTAGE, now - HEARTBEAT))).exists():
        watched.update(watched_at=now)
    return races.filter(watched_at__lt=now - OUTAGE)


def make_up_for_outage(*, web: WebRace) -> None:
    with locked(web) as web:
        if not web.paused_at and web.watched_at < timezone.now() - OUTAGE:
            give_back(web, since=web.watched_at)


def give_back(web: WebRace, *, since: dt.datetime) -> None:
    """Every clock shows what it showed then."""
    now, clock = timezone.now(), web.clock
    web.watched_at = now
    for decision in open_decisions(web):
        most = None
        if web.starts_at and decision.deadline == web.starts_at:
            # The start is at a time of day, which holds for as long as it is still to come.
            if web.starts_at > now:
                continue
            most = max(web.turn_limit or LATE_START, LATE_START)
        for name, share in (("deadline", 1.0), ("reminder_at", REMINDER)):
            if moment := getattr(decision, name):
                left = clock.between(since, moment)
                setattr(decision, name, clock.after(now, min(left, most * share) if most else left))
        decision.save()
    if (run := current_run(web)) and run.began_at:
        run.began_at += now - max(since, run.began_at)
        run.save(update_fields=["began_at"])
