"""Clears what bots entered at a round's desk, once nothing is left of their result."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from league.actors import SYSTEM
from league.models import Change, Heat, Round
from league.queries.results import current_heat
from league.services.changes import lock_league
from qualifying.models import Lap, Runner, Session
from qualifying.queries.night import Night
from qualifying.services import grid, pits
from qualifying.services.laps import delete_lap
from qualifying.services.nights import log
from races.models import Desk, Race, RaceCar
from races.steps import DeskProgress

_SKY = ("weather", "weather_roll")


def note_desk(progress: DeskProgress) -> dict[str, Any]:
    """Return the state of the desk that `take_back` restores, for a race to store."""
    session, desk = progress.night.session, progress.desk
    return {
        "session": {name: getattr(session, name) for name in (*_SKY, "temperature")},
        "desk": {name: getattr(desk, name) for name in _SKY} | {"steps": dict(desk.steps)},
        "had_pits": bool(progress.pits.draft),
        "had_grid": bool(session.grid_set_at),
        "had_rolls": any(runner.grid_rolls for runner in progress.night.starters),
    }


@transaction.atomic
def take_back(*, heat: Heat) -> None:
    lock_league(heat.round.season.league)
    ran = Race.objects.filter(heat=current_heat(heat).pk or 0, due_at=None, taken_back_at=None)
    if not (race := ran.exclude(desk_before={}).first()) or not race.round:
        return
    heat, before = race.desk_heat, race.desk_before
    night = Night(heat)
    if any(night.results) or night.round.is_cancelled or night.season.is_closed:
        return
    grid.take_back_start(heat=heat, actor=SYSTEM)
    if not before["had_grid"]:
        grid.unset_grid(heat=heat, actor=SYSTEM)
    for lap in Lap.objects.filter(runner__session=night.session, by_bot=True):
        delete_lap(Night(heat), lap, SYSTEM)
    if not before["had_pits"]:
        pits.clear_pit_choice(heat=heat, actor=SYSTEM)
    if not before["had_rolls"]:
        Runner.objects.filter(session=night.session).update(grid_rolls=[])
    RaceCar.objects.filter(runner__session=night.session, by_bot=True).delete()
    Session.objects.filter(heat=night.heat).update(**before["session"])
    Desk.objects.filter(heat=night.heat).update(**before["desk"])
    ran.update(taken_back_at=timezone.now())
    log(night, SYSTEM, Change.Code.DESK_MOVED)


def follow_change(change: Change) -> None:
    """Take back what bots entered when a result is discarded or withdrawn. A change-log handler."""
    if change.code not in (Change.Code.DRAFT_DISCARDED, Change.Code.RESULT_WITHDRAWN):
        return
    heats = Heat.objects.filter(public_id=change.arguments["id"])
    for heat in heats:
        take_back(heat=heat)
    if change.code == Change.Code.RESULT_WITHDRAWN:
        started = heats.filter(session__started_at__isnull=False, round__season__closed_at=None)
        for heat in started.exclude(round__status=Round.Status.CANCELLED):
            grid.forget_start(heat=heat)
