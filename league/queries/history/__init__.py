"""Reads a league's whole history, in six queries whatever its size."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from league.careers.history import Award, History, Outing
from league.models import Entry, League, Ruling, Season, TeamEntry
from league.queries.history.awards import season_awards
from league.queries.history.outings import load_cars, season_outings
from league.queries.history.people import Names, Paddock
from league.queries.standings import standings
from league.snapshots.shapes import Snapshot

OfSeason = TypeVar("OfSeason", Entry, Ruling, TeamEntry)


def load_history(league: League) -> tuple[History, list[Outing], list[Award]]:
    seasons = list(league.seasons.select_related("stored"))
    snapshots = list(map(_snapshot, seasons))
    cars = load_cars(league)
    standing = Ruling.objects.filter(season__league=league, withdrawn_at=None)
    rulings = _by_season(standing.select_related("driver", "team", "round", "heat"))
    entries = _by_season(Entry.objects.filter(season__league=league))
    owned = _by_season(TeamEntry.objects.filter(season__league=league).exclude(owner=None))
    # Last, so that it has everyone whom the other queries met.
    names = Names(league)

    history = History(names.by_id)
    outings: list[Outing] = []
    awards: list[Award] = []
    for key, (season, snapshot) in enumerate(zip(seasons, snapshots, strict=True)):
        paddock = Paddock(history, key, season, names, entries[season.pk], owned[season.pk])
        outings += season_outings(paddock, cars[season.pk], rulings[season.pk])
        awards += season_awards(paddock, snapshot)
    return history, outings, awards


def _snapshot(season: Season) -> Snapshot:
    stored = getattr(season, "stored", None)
    return stored.snapshot if stored and stored.revision >= season.revision else standings(season)


def _by_season(rows: Iterable[OfSeason]) -> defaultdict[int, list[OfSeason]]:
    found = defaultdict(list)
    for row in rows:
        found[row.season_id].append(row)
    return found
