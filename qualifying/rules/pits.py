"""P1: who chooses a stand when, which stands are free, and each team's window."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum

from qualifying.rules.places import Place, Ranking, because, by_lot, by_ranking


class PitOrder(StrEnum):
    LAST_SEASON = "last_season"
    STANDINGS = "standings"
    REVERSED_STANDINGS = "reversed_standings"
    DRAW = "draw"


def pit_order(
    teams: Sequence[str],
    method: PitOrder,
    *,
    this_season: Ranking,
    last_season: Ranking,
    seed: str,
    starting_afresh: Collection[str] = (),
) -> list[Place]:
    """Order `teams`, given in order of entry. Last season stands in until this has a table."""
    if method is PitOrder.DRAW:
        return by_lot(teams, seed)
    reverse = method is PitOrder.REVERSED_STANDINGS
    if method is not PitOrder.LAST_SEASON and this_season.positions:
        return by_ranking(teams, this_season, reverse=reverse)
    kept = {t: p for t, p in last_season.positions.items() if t not in starting_afresh}
    return [
        Place(place.id, (because("new_entry"),)) if kept and place.id not in kept else place
        for place in by_ranking(teams, replace(last_season, positions=kept), reverse=reverse)
    ]


def free_stands(stands: int, taken: Iterable[int]) -> list[int]:
    """Return the emptiest stands, so that none gets another team until all have as many."""
    load = Counter(taken)
    least = min(load[stand] for stand in range(1, stands + 1))
    return [stand for stand in range(1, stands + 1) if load[stand] == least]


def nearest_exit(free: Collection[int], *, exit_at_first: bool) -> int:
    return min(free) if exit_at_first else max(free)


def deadline(start: dt.datetime, window: dt.timedelta, number: int, zone: dt.tzinfo) -> dt.datetime:
    """Return the end of the nth window from `start`.

    Windows of whole days end at the same time on the league's clocks, even if the clocks change.
    Shorter ones are measured in real time, so that none is swallowed by the missing hour.
    """
    clock = dt.UTC if window % dt.timedelta(days=1) else zone
    return (start.astimezone(clock) + number * window).astimezone(dt.UTC)
