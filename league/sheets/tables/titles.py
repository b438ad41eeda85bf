"""What the titles over tables, or over some of their columns, say that they hold."""

import re
from collections.abc import Iterator
from dataclasses import replace

from league.names import plain_words
from league.sheets import dates
from league.sheets.tables.columns import SEASON, Column, Table, filled_down
from league.sheets.vocabulary import WORDS, Role, meaning_of, numbered_round

_SEASON = re.compile(
    r"(?<![\d/.-])(?:19|20)\d\d(?:[-/\u2013](?:19|20)?\d\d)?(?![\d/]|[.-]\d)"
    r"|(?:season|saison|temporada|stagione|seizoen) ?(?:\d{1,2}|[IVX]+)\b",
    re.IGNORECASE,
)
# Under such a title, a table is no part of those beside it, even with the same headings.
_APART = (Role.TEAM, Role.TOTAL, Role.RANK, Role.QUALIFYING)


def season_in(title: str) -> str:
    return found[0] if (found := _SEASON.search(title[:200])) else ""


def subject_of(title: str) -> Role | None:
    """Return what a title says that its table holds: teams, standings or qualifying."""
    meanings = {WORDS.get(word) for word in plain_words(title) if len(word) > 3}
    found = next((role for role in _APART if role in meanings), None)
    # "Race 2 standings" is that race's result.
    return None if found in (Role.RANK, Role.TOTAL) and numbered_round(title) else found


def by_seasons_across(table: Table) -> list[Table]:
    """Return a table for each season that stands over some of the columns."""
    labels = ["" if dates.is_part_of_a_date(c.text) else season_in(c.text) for c in table.columns]
    seasons = list(dict.fromkeys(filter(None, labels)))
    if not seasons[1:] or labels[0]:
        return [table]
    # A last column with no season is the total of them all, unless each season has its own.
    ends = len(labels) - next(n for n, label in enumerate(reversed(labels)) if label)
    has_totals = "" in labels[labels.index(seasons[0]) : ends]
    columns = list(
        zip(table.columns, filled_down(labels if has_totals else labels[:ends]), strict=False)
    )

    def of_season(season: str) -> Iterator[Column]:
        yield Column((SEASON,), [season] * table.height, table.columns[0].rows)
        for column, label in columns:
            if label in ("", season):
                own = tuple(_without_season(text, season) for text in column.headings)
                yield replace(column, headings=own if any(own) or not label else ("Total",))

    return [table.with_columns(of_season(season)) for season in seasons]


def _without_season(heading: str, season: str) -> str:
    rest = heading.replace(season, "").strip(" -,:")
    return "" if season in heading and meaning_of(rest) is Role.SEASON else rest
