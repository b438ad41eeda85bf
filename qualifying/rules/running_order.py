"""Q1: the order in which drivers run their laps."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from league.scoring.rows import CLASSIFIABLE, Status
from qualifying.rules.places import Place, Ranking, Reason, because, by_ranking


@dataclass(frozen=True, slots=True)
class PastRace:
    name: str
    # Each starter's position, if they have one, and status.
    starters: Mapping[str, tuple[int | None, Status]]


@dataclass(frozen=True, slots=True)
class Past:
    """All that a running order follows from."""

    last_race: PastRace | None = None
    this_season: Ranking = field(default_factory=Ranking)
    last_season: Ranking = field(default_factory=Ranking)
    # Whoever has raced in the league, or was entered for the last race.
    known: Collection[str] = ()


def running_order(drivers: Sequence[str], past: Past) -> list[Place]:
    """Return the running order. `drivers` come in order of entry, which breaks any last tie."""
    if past.last_race is None:
        return _first_round(drivers, past)
    outcomes = {driver: _outcome(driver, past.last_race, past.known) for driver in drivers}

    def key(driver: str) -> tuple[float, ...]:
        tables = (past.this_season, past.last_season)
        return *outcomes[driver][:2], *(t.positions.get(driver, math.inf) for t in tables)

    return [Place(driver, (outcomes[driver][2],)) for driver in sorted(drivers, key=key)]


def _outcome(driver: str, race: PastRace, known: Collection[str]) -> tuple[int, int, Reason]:
    """Return the driver's group, their position within it, and why."""
    position, status = race.starters.get(driver, (None, None))
    if position:
        return 0, position, because("finished", position=position, race=race.name)
    if status in CLASSIFIABLE:
        return 1, 0, because("unplaced", race=race.name)
    if status is Status.DISQUALIFIED:
        return 2, 0, because("disqualified", race=race.name)
    if driver in known:
        return 3, 0, because("missed", race=race.name)
    return 4, 0, because("new_driver")


def _first_round(drivers: Sequence[str], past: Past) -> list[Place]:
    # A season that was joined midway has standings, though no race of it is on record.
    ranking = past.this_season if past.this_season.positions else past.last_season
    if not ranking.positions:
        return by_ranking(drivers, ranking)
    new = [d for d in drivers if d not in ranking.positions and d not in past.known]
    known = by_ranking([driver for driver in drivers if driver not in new], ranking)
    return known + [Place(driver, (because("new_driver"),)) for driver in new]
