"""What every service of a race on the web does first and last."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from league.actors import Actor
from league.jobs.outages import LIVE, LIVE_IN_A_REQUEST, OutageClock
from league.jobs.queueing import queue_on_commit
from league.models import Change, Round
from league.services.changes import gone, lock_league, record
from league.words import Refusal
from league.words import gettext_noop as _
from races.web.models import Seat, Stage, WebRace
from races.web.queries import pending_for_stand_ins, reload, under_way
from races.web.services.timekeeping import mend_clocks

TASK = "races.web.tasks.run_web_races"


@contextmanager
def locked(web: WebRace, *, outages: OutageClock = LIVE_IN_A_REQUEST) -> Iterator[WebRace]:
    """Lock and yield the race with its clocks put right, and then save it as a new revision."""
    with transaction.atomic():
        lock_league(web.race.league)
        fresh = reload(web)
        mend_clocks(fresh, outages=outages)
        yield fresh
        fresh.revision += 1
        fresh.save()


@contextmanager
def changing(web: WebRace, *, over_too: bool = False) -> Iterator[WebRace]:
    """Lock the race for a person's change, and then queue the job if that left it work."""
    with locked(web) as fresh:
        if not over_too:
            check_under_way(fresh)
        yield fresh
        fresh.served_at = timezone.now()
        if fresh.due_at or pending_for_stand_ins().filter(web=fresh).exists():
            queue_on_commit(TASK)


def make_up_for_outage(*, web: WebRace) -> None:
    with locked(web, outages=LIVE):
        pass


def check_under_way(web: WebRace) -> None:
    if web.race.stage == Stage.CALLED_OFF:
        raise Refusal("called_off", _("the race has been called off."))
    if not web.is_under_way:
        raise Refusal("race_over", _("the race is over."))


def check_not_racing(rounds: QuerySet[Round]) -> None:
    """Refuse to delete a round whose race has not ended, and so not revealed its secret."""
    if round_ := rounds.filter(races__web__in=under_way()).first():
        template = _("round %(round)s is being raced on the web. Call the race off first.")
        raise Refusal("being_raced", template, round=round_.number)


def seat_in(web: WebRace, seat: Seat) -> Seat:
    """Reload a seat, under the lock."""
    if found := web.seats.select_related("driver", "player").filter(pk=seat.pk).first():
        return found
    raise gone()


def enqueue_stage_change(web: WebRace) -> None:
    """Leave the next change of stage to the job: it is too slow for a player's request."""
    web.due_at = timezone.now()


def log(web: WebRace, actor: Actor, code: Change.Code, **arguments: str) -> None:
    """Log what a commissioner does. The turns are in the race's own record."""
    race = web.race
    with translation.override(race.league.language):
        title = str(web)
    scope = race.round.season if race.round else race.league
    record(scope, actor, code, touches=(), race=title, id=race.public_id, **arguments)
