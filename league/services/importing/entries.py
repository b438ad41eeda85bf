"""Entries that follow from imported results, so that the next result sheet is ready."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy

from league.actors import Actor
from league.models import Driver, Entry, Season, Team, TeamEntry
from league.queries.register import Register
from league.queries.seasons import line_up, season_entries
from league.scoring.rows import Row, Side
from league.scoring.rules import Total
from league.services.entries import finish_entries, place

Seat = tuple[Team | None, bool]


def take_entries(
    season: Season, rows: Sequence[Row], totals: Sequence[Total], register: Register, actor: Actor
) -> None:
    seats: defaultdict[Driver, dict[int, Seat]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: row.round):
        seats[register.drivers[row.driver]][row.round] = register.teams.find(row.team), row.reserve
    entered: defaultdict[Driver, list[Entry]] = defaultdict(list)
    for entry in season_entries(season):
        entered[entry.driver].append(entry)
    for total in totals:
        if total.side is Side.DRIVER and (driver := register.drivers[total.name]) not in entered:
            seats.setdefault(driver, {1: (register.teams.find(total.team), False)})

    new, changed = [], []
    for driver, by_round in seats.items():
        runs = _runs(season, driver, by_round)
        if driver not in entered:
            new += runs
            continue
        new += _earlier(runs, min(entered[driver], key=lambda entry: entry.first_round))
        if _has_moved(runs[-1], max(by_round), entered[driver]):
            runs[-1].player = entered[driver][-1].player
            place(runs[-1])
            changed.append(runs[-1])
    Entry.objects.bulk_create(new)
    teams = dict.fromkeys(entry.team for entry in new if entry.team)
    TeamEntry.objects.bulk_create(
        (TeamEntry(season=season, team=t) for t in teams), ignore_conflicts=True
    )
    if names := list(dict.fromkeys(entry.driver.name for entry in new + changed)):
        finish_entries(season, actor, names)


def _runs(season: Season, driver: Driver, by_round: dict[int, Seat]) -> list[Entry]:
    """One entry for each spell with a team. The last is left open."""
    runs: list[Entry] = []
    for number, (team, reserve) in by_round.items():
        if runs and (runs[-1].team, runs[-1].reserve) == (team, reserve):
            continue
        if runs:
            runs[-1].last_round = number - 1
        runs.append(
            Entry(season=season, driver=driver, team=team, reserve=reserve, first_round=number)
        )
    return runs


def _earlier(runs: Sequence[Entry], first: Entry) -> list[Entry]:
    """A season's first half may be imported after its second."""
    earlier = [copy(run) for run in runs if run.first_round < first.first_round]
    for run in earlier:
        run.last_round = min(run.last_round or first.first_round, first.first_round - 1)
        run.player_id = first.player_id
    return earlier


def _has_moved(latest: Entry, last_raced: int, entries: Sequence[Entry]) -> bool:
    """The file shows a move that the entries do not know of, and they know of none later."""
    known = line_up(entries, last_raced)
    return (
        bool(latest.team)
        and all(e.first_round <= latest.first_round for e in entries)
        and (not known or known[0].team != latest.team)
    )
