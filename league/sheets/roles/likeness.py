"""What places, points and sums look like, whatever stands above them."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import pairwise

from league.scoring.points import Points
from league.scoring.presets import PRESETS
from league.scoring.rules import Scale
from league.sheets.tables.columns import Column

# The lines of each race in a column.
Races = Sequence[Sequence[int]]

# Formula 1's scales since 1950, which most clubs borrow.
USUAL_SCALES: tuple[Scale, ...] = (
    *(preset.drivers.points for preset in PRESETS.values()),
    *((9, 6, 4, 3, 2, 1), (8, 6, 4, 3, 2, 1), (8, 6, 4, 3, 2)),
)
# Enough races to judge a column by.
_SAMPLE = 50


class Cells(StrEnum):
    """What the cells of a round hold, or which of the two counts where both are given."""

    PLACES = auto()
    POINTS = auto()


def scored(column: Column, lines: Sequence[int] | None = None) -> list[Points]:
    """Return a column's numbers, less its blanks and zeros."""
    if lines is None or len(lines) == len(column.cells):
        return column.scored
    return list(filter(None, map(column.numbers.__getitem__, lines)))


def is_on_a_scale(numbers: Sequence[Points], scales: Sequence[Scale] = USUAL_SCALES) -> bool:
    own = tuple(sorted(numbers, reverse=True))
    return bool(own[1:]) and any(own == scale[: len(own)] for scale in scales)


def is_an_order(numbers: Sequence[Points], last: int) -> bool:
    """Say whether these start from a winner, and go on to at most `last` with no place twice."""
    places = sorted(numbers)
    if not places or places[0] != 1 or places[-1] > last or is_on_a_scale(places):
        return False
    # A dead heat skips the places that it covers.
    skips = all(later > earlier or later + 1 not in places for earlier, later in pairwise(places))
    level = len(places) - len(set(places))
    is_varied = not level or (2 * level < len(places) and places[-1] <= len(places))
    return skips and is_varied and all(isinstance(place, int) for place in places)


def is_places(column: Column, races: Races, *, reach: int = 0) -> bool:
    """Say whether most races are an order. One that leaves out guests has places up to `reach`."""
    raced = [race for race in races[:_SAMPLE] if column.holds_figures and scored(column, race)]
    orders = sum(is_an_order(scored(column, race), max(reach, len(race))) for race in raced)
    return 2 * orders > len(raced)


def is_usual_points(column: Column, races: Races) -> bool:
    raced = [race for race in races[:_SAMPLE] if column.holds_figures and scored(column, race)]
    return 2 * sum(is_on_a_scale(scored(column, race)) for race in raced) >= len(raced) > 0


def is_sorted(column: Column, races: Races, *, falling: bool = False) -> bool:
    each = (scored(column, race) for race in races[:_SAMPLE])
    return all(own == sorted(own, reverse=falling) for own in each)


def agree(one: Column, other: Column) -> bool:
    return all(a == b or not a or not b for a, b in zip(one.numbers, other.numbers, strict=True))


def has_own_winners(column: Column, parts: Races) -> bool:
    """Say whether each part has one first place, or one score of the most points."""
    numbers = [own for part in parts if (own := scored(column, part))]
    top = max(map(max, numbers), default=0)
    has_one = (all(own.count(best) == 1 for own in numbers) for best in (1, top))
    return bool(numbers[1:]) and any(has_one)


def paid_by_place(places: Sequence[Column], points: Sequence[Column]) -> list[Points]:
    """Return the usual points of each place from the first down, if they fall as a scale does."""
    seen = Counter(
        (place, own)
        for one, other in zip(places, points, strict=True)
        for place, own in zip(one.numbers, other.numbers, strict=True)
        if place and own is not None
    )
    usual = {place: own for (place, own), _times in reversed(seen.most_common())}
    paid = [usual[place] for place in sorted(usual)]
    # The rest may hold a bonus.
    as_usual = sum(times for (place, own), times in seen.items() if usual[place] == own)
    falls = paid == sorted(paid, reverse=True) and len(set(paid)) > 1
    return list(filter(None, paid)) if falls and as_usual >= 0.7 * seen.total() else []


def is_sum(column: Column, parts: Sequence[Column]) -> bool:
    totals = {line: total for line, total in enumerate(column.numbers) if total is not None}
    is_filled = 2 * len(totals) > len(column.cells) and bool(column.scored)
    return is_filled and all(
        own == sum(c.numbers[n] or 0 for c in parts) for n, own in totals.items()
    )


def is_running(columns: Sequence[Column]) -> bool:
    """Say whether these are totals so far: nobody's falls, and their sum grows at each step."""
    raced = list(filter(scored, columns))
    sums = [sum(column.scored) for column in raced]
    rows = (
        [n for n in row if n is not None] for row in zip(*(c.numbers for c in raced), strict=True)
    )
    grows = bool(sums[1:]) and all(b - a > sums[0] / 3 for a, b in pairwise(sums))
    return grows and all(row == sorted(row) for row in rows)


def is_a_count(column: Column, rounds: Sequence[Column], cells: Cells) -> bool:
    """Say whether a column counts each driver's starts, finishes, wins, podiums or retirements."""
    own = tuple(number or 0 for number in column.numbers)
    # With no repeat and no zero, it is as likely to be a race.
    if (
        not rounds[1:]
        or column.top > len(rounds)
        or not (column.has_repeats or 0 in column.numbers)
    ):
        return False
    ranked = (sorted(set(each.scored), reverse=cells is Cells.POINTS) for each in rounds)
    orders = [{number: place for place, number in enumerate(own)} for own in ranked]
    counts = []
    for line in range(len(own)):
        read = [(each.figures[line], order) for each, order in zip(rounds, orders, strict=True)]
        places = [
            order[cell.number] for cell, order in read if cell.number and cell.number in order
        ]
        starts = sum(cell.is_figure for cell, _order in read)
        wins, podiums = places.count(0), sum(place < 3 for place in places)
        counts.append((starts, len(places), wins, podiums, starts - len(places)))
    return own in zip(*counts, strict=True)
