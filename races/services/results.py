"""Brings a late change of the grid to the race's result."""

from django.db import transaction

from league.actors import Actor
from league.models import Round
from league.queries.rows import version_rows
from league.services.results import Opened, publish_result, save_draft
from qualifying.queries.night import Night
from qualifying.services.grid import redo_grid
from races.queries import with_grid


@transaction.atomic
def redo_grid_and_result(*, round_: Round, reason: str, actor: Actor) -> None:
    """A published result gets a new version, with the grid's places and pole."""
    redo_grid(round_=round_, reason=reason, actor=actor)
    night = Night(round_)
    (draft, published), heat = night.results, night.heat
    if published:
        publish_result(
            opened=Opened(round_, heat.edition),
            rows=with_grid(night, version_rows(round_.season, published)),
            reason=reason,
            note=published.note,
            provisional=published.provisional,
            keep_draft=True,
            actor=actor,
        )
    if draft:
        heat.refresh_from_db()
        rows = with_grid(night, version_rows(round_.season, draft))
        save_draft(opened=Opened(round_, heat.edition), rows=rows, actor=actor)
