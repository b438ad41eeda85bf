"""Gives back the time that a pause took, or that the server was off for."""

import datetime as dt

from django.db.models import Q, QuerySet
from django.utils import timezone

from races.web.models import Stage, WebRace
from races.web.queries import open_decisions, ticking
from races.web.services.locking import locked
from races.web.track import current_run

# How often a job notes that it is watching, and the silence that means that the server was off.
HEARTBEAT = dt.timedelta(seconds=5)
OUTAGE = dt.timedelta(seconds=15)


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
        # The start is at a time of day, which holds for as long as it is still to come.
        if decision.deadline == web.starts_at and web.starts_at and web.starts_at > now:
            continue
        for name in ("deadline", "reminder_at"):
            if moment := getattr(decision, name):
                setattr(decision, name, clock.after(now, clock.between(since, moment)))
        decision.save()
    if (run := current_run(web)) and run.began_at:
        run.began_at += now - max(since, run.began_at)
        run.save(update_fields=["began_at"])
