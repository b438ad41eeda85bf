"""One career, the hall of fame, and a circuit's winners."""

from collections import defaultdict
from collections.abc import Iterable

import pandas as pd

from league.careers.book import Book, by_round, figures
from league.careers.duels import team_mates
from league.careers.history import Role, SeasonName, Who
from league.careers.marks import personal_bests
from league.careers.ranking import HALL_ORDER
from league.careers.shapes import (
    RECORDS,
    TOTALS,
    Career,
    Champions,
    CircuitHistory,
    Edition,
    Hall,
    Mark,
    Spell,
    Tally,
)


def career(book: Book, who: Who) -> Career:
    own = book.seasons[book.seasons.index.get_level_values("who") == who.id]
    by_season = figures(own)
    campaigns = sorted(book.history.campaigns.get(who.id, {}).items(), reverse=True)
    return Career(
        who,
        [Spell(each, Tally(**by_season.get((who.id, key), {}))) for key, each in campaigns],
        personal_bests(book, who.id),
        team_mates(book, who),
        has_simulated=who.id in book.simulated,
        **figures(own.groupby("who").sum()).get(who.id, {}),
    )


def hall(book: Book) -> Hall:
    totals = book.seasons.groupby("who").sum()
    tables = {role: book.ranked(totals, role, HALL_ORDER) for role in Role}
    marks = personal_bests(book) + [
        Mark(record, line.who, getattr(line, record))
        for table in tables.values()
        for line in table
        for record in TOTALS
    ]
    records = {role: _holders(mark for mark in marks if mark.who.role is role) for role in Role}
    return Hall(_champions(book), tables, records, has_simulated=bool(book.simulated))


def circuit_history(book: Book, circuit: str) -> CircuitHistory:
    """Return a circuit's winners, poles and fastest laps, even of rounds that scored nothing."""
    history = book.history
    held = {key: round_ for key, round_ in history.rounds.items() if round_.circuit == circuit}
    rounds = by_round(book.every_car[book.every_car["round"].isin(held)])
    takers = [_having(rounds, figure, "round") for figure in ("wins", "poles", "fastest_laps")]
    editions = [
        Edition(held[key], *(_named(book, held[key].season, Role.DRIVER, t[key]) for t in takers))
        for key in sorted(rounds.index.unique("round"), reverse=True)
    ]
    totals = rounds.groupby("who").sum()
    best = totals[totals["wins"] + totals["poles"] > 0]
    order = ("wins", "poles", "podiums")
    return CircuitHistory(
        editions,
        book.ranked(best, Role.DRIVER, order),
        book.ranked(best, Role.TEAM, order),
        has_simulated=any(round_.simulated for round_ in held.values()),
    )


def _holders(marks: Iterable[Mark]) -> dict[str, list[Mark]]:
    """Return the holders of each record. Nobody holds one with a figure of nought."""
    best: dict[str, list[Mark]] = {}
    for mark in sorted(marks, key=lambda mark: (-mark.figure, mark.who.name.casefold())):
        held = best.setdefault(mark.record, [])
        if mark.figure > 0 and (not held or mark.figure == held[0].figure):
            held.append(mark)
    return {record: best[record] for record in RECORDS if best.get(record)}


def _champions(book: Book) -> list[Champions]:
    seasons = book.history.seasons
    return [
        Champions(seasons[key], *(_named(book, seasons[key], role, ids) for role in Role))
        for key, ids in sorted(_having(book.seasons, "titles", "season").items(), reverse=True)
    ]


def _having(tallies: pd.DataFrame, figure: str, level: str) -> defaultdict[int, list[str]]:
    """Return who has any of a figure, by season or by round."""
    index = tallies[tallies[figure] > 0].index
    found = defaultdict(list)
    for key, who in zip(index.get_level_values(level), index.get_level_values("who"), strict=True):
        found[key].append(who)
    return found


def _named(book: Book, season: SeasonName, role: Role, ids: Iterable[str]) -> list[Who]:
    everyone = (season.called(book.history.names[each]) for each in ids)
    return sorted((who for who in everyone if who.role is role), key=lambda who: who.name)
