"""Brings a late change of the grid to the race's result."""

from django.db import transaction
from django.utils.translation import gettext, override

from league.actors import Actor
from league.models import Change, Heat, ResultVersion, Round
from league.queries.rows import version_rows
from league.services.results import Opened, publish_result, save_draft
from qualifying.queries.night import Night
from qualifying.services.grid import redo_grid
from qualifying.services.nights import JOB, open_night
from races.queries import with_grid


@transaction.atomic
def redo_grid_and_result(*, round_: Round, reason: str, actor: Actor) -> None:
    """A published result gets a new version, with the grid's places and pole."""
    redo_grid(round_=round_, reason=reason, actor=actor)
    night = Night(round_)
    (draft, published), heat = night.results, night.heat
    if published:
        _publish_with_grid(night, published, reason, actor)
    if draft:
        heat.refresh_from_db()
        rows = with_grid(night, version_rows(round_.season, draft))
        save_draft(opened=Opened(round_, heat.edition), rows=rows, actor=actor)


def fill_in_grid(change: Change) -> None:
    """A handler of the change log. A result from a file with no grid places gets the night's."""
    if change.code != Change.Code.RESULT_PUBLISHED:
        return
    heats = Heat.objects.filter(session__grid_set_at__isnull=False, round__season__closed_at=None)
    heats = heats.exclude(round__status=Round.Status.CANCELLED)
    if not (heat := heats.filter(public_id=change.arguments["id"]).first()):
        return
    with transaction.atomic():
        night = open_night(heat.round)
        published = night.results[1]
        rows = version_rows(night.season, published)
        if published and published.number == 1 and not any(r.grid or r.pole for r in rows):
            with override(night.season.league.language):
                reason = gettext("Grid places from qualifying.")
            _publish_with_grid(night, published, reason, JOB)


def _publish_with_grid(night: Night, published: ResultVersion, reason: str, actor: Actor) -> None:
    publish_result(
        opened=Opened(night.round, night.heat.edition),
        rows=with_grid(night, version_rows(night.season, published)),
        reason=reason,
        note=published.note,
        provisional=published.provisional,
        keep_draft=True,
        actor=actor,
    )
