"""Previews of a change that may touch every season of a league."""

from collections.abc import Callable
from dataclasses import dataclass

from league.models import League
from league.queries.standings import standings_of_each
from league.services.changes import lock_league
from league.services.dry_runs import Consequences
from league.snapshots.shapes import Snapshot


@dataclass(frozen=True)
class LeagueEffects:
    """The seasons, by name, that a change adds, removes or alters the standings of."""

    gained: list[str]
    lost: list[str]
    moved: list[tuple[str, Consequences]]


def league_effects(league: League, change: Callable[[], object]) -> LeagueEffects:
    """Make a change, and say what it did to each season. Call it inside a transaction."""
    lock_league(league)
    before = _tables(league)
    change()
    after = _tables(league)
    compared = [
        (name, Consequences.between(before[key][1], tables))
        for key, (name, tables) in after.items()
        if key in before
    ]
    return LeagueEffects(
        gained=[name for key, (name, _tables) in after.items() if key not in before],
        lost=[name for key, (name, _tables) in before.items() if key not in after],
        moved=[(name, moves) for name, moves in compared if moves],
    )


def _tables(league: League) -> dict[str, tuple[str, Snapshot]]:
    seasons = standings_of_each(list(league.seasons.order_by("pk")))
    return {season.public_id: (season.name, tables) for season, tables in seasons}
