"""Where a season belongs among a league's others, judging by "Follows", dates and names."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from statistics import median_low

from league.names import name_key

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_COUNT = re.compile(r"(\D*)(\d{1,3})(?!\d)")
# "Saison 1", "S2" and "3" are of one series.
_WORDS_FOR_SEASON = frozenset({"season", "saison", "temporada", "s", "t"})
# An imported season whose last round is older than this is taken to be over.
_OVER = dt.timedelta(days=30)


class Clue(IntEnum):
    """Why one season should come before another, from the weightiest reason down."""

    DATES = 0
    NAMES = 1
    FOLLOWS_DIRECTLY = 2
    LOOKS_LIKE_HISTORY = 3


@dataclass(frozen=True, slots=True)
class SeasonFacts:
    key: int
    name: str
    previous: int | None = None
    dates: Sequence[dt.date] = ()
    # It is run here: it is blank, or has a round to come or a result that was not imported.
    is_live: bool = False
    # It was blank until a file of results came.
    is_imported: bool = False

    @property
    def date(self) -> dt.date | None:
        """The middle round's date, so that one mistyped year moves nothing."""
        return median_low(self.dates) if self.dates else None

    @property
    def named_year(self) -> int | None:
        found = _YEAR.search(self.name)
        return int(found[0]) if found else None

    @property
    def year(self) -> int | None:
        return self.date.year if self.date else self.named_year

    @property
    def count(self) -> tuple[str, int] | None:
        """The series and the number of a name such as "Winter cup 3"."""
        found = None if self.named_year else _COUNT.match(self.name)
        if not found:
            return None
        series = "".join(filter(str.isalpha, name_key(found[1])))
        return "" if series in _WORDS_FOR_SEASON else series, int(found[2])


def placed(order: Sequence[SeasonFacts], key: int, *, today: dt.date) -> list[SeasonFacts]:
    """Move one season to where the fewest clues speak against it. In doubt, it stays.

    `order` is oldest first, and must respect "Follows". The others keep their order.
    """
    now, season = next((n, each) for n, each in enumerate(order) if each.key == key)
    others = [each for each in order if each is not season]
    clues = [_clue(season, other, today) for other in others]
    first = max((n + 1 for n, each in enumerate(others) if each.key == season.previous), default=0)
    last = min((n for n, each in enumerate(others) if each.previous == key), default=len(others))

    def objections(slot: int) -> tuple[list[int], int]:
        counts = [0] * len(Clue)
        for index, found in enumerate(clues):
            if found and found[1] != (slot <= index):
                counts[found[0]] += 1
        row = [*others[max(slot - 1, 0) : slot], season, *others[slot : slot + 1]]
        parts_two = row[-1] is not season and row[-1].previous == row[0].key != key
        is_adrift = season.previous not in (None, row[0].key)
        counts[Clue.FOLLOWS_DIRECTLY] = parts_two + is_adrift
        return counts, abs(slot - now)

    slot = min(range(first, last + 1), key=objections, default=now)
    return [*others[:slot], season, *others[slot:]]


def respecting_follows(order: Sequence[int], previous: Mapping[int, int | None]) -> list[int]:
    """Return the order with any season that comes after its follower put just before it."""
    found: dict[int, None] = {}
    for key in order:
        line: list[int] = []
        earlier: int | None = key
        while earlier is not None and earlier in previous and earlier not in (*found, *line):
            line.append(earlier)
            earlier = previous[earlier]
        found |= dict.fromkeys(reversed(line))
    return list(found)


def _clue(season: SeasonFacts, other: SeasonFacts, today: dt.date) -> tuple[Clue, bool] | None:
    """Return the best clue to the order of two seasons, and whether it puts `season` first."""
    if season.date and other.date and season.date != other.date:
        return Clue.DATES, season.date < other.date
    if season.count and other.count and season.count[0] == other.count[0]:
        return None if season.count == other.count else (Clue.NAMES, season.count < other.count)
    for own, theirs in ((season.named_year, other.named_year), (season.year, other.year)):
        if own and theirs and own != theirs:
            return Clue.NAMES, own < theirs
    return (Clue.LOOKS_LIKE_HISTORY, True) if _looks_older(season, other, today) else None


def _looks_older(season: SeasonFacts, other: SeasonFacts, today: dt.date) -> bool:
    """Say whether, with nothing to compare, a season is likelier to be history than the next."""
    if not season.year:
        return season.is_imported and (other.is_live or (other.year or 0) >= today.year)
    if season.is_imported and other.is_live:
        return today - max(season.dates) > _OVER if season.dates else season.year < today.year
    return not other.year and season.year < today.year - 1
