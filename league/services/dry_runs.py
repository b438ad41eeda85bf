"""Previews, made by running the real service and rolling it back."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import cast

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from league.models import League, Season
from league.queries.standings import standings
from league.scoring.rows import Side
from league.services.changes import lock_league
from league.snapshots.moves import Move, moves
from league.snapshots.shapes import Snapshot


@dataclass(frozen=True)
class Consequences:
    drivers: list[Move]
    teams: list[Move]
    # The club's own table is shown, which no result or ruling moves.
    official: bool

    def __bool__(self) -> bool:
        return bool(self.drivers or self.teams)

    @classmethod
    def between(cls, before: Snapshot, after: Snapshot) -> "Consequences":
        drivers, teams = (moves(before, after, side) for side in Side)
        return cls(drivers, teams, bool(after["official"]))


@contextmanager
def dry_run() -> Iterator[None]:
    """Roll back whatever is done inside the block, so that no job is queued either."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def sandbox(league: League | None) -> AbstractContextManager[None]:
    """Return a dry run on a copy of the league, which takes no lock however long it lasts."""
    return cast(AbstractContextManager[None], import_string(settings.SANDBOX)(league))


def consequences(season: Season, change: Callable[[], object]) -> Consequences:
    """Make a change, and say what it did to the standings. Call it inside a transaction."""
    lock_league(season.league)
    before = standings(Season.objects.get(pk=season.pk))
    change()
    return Consequences.between(before, standings(Season.objects.get(pk=season.pk)))
