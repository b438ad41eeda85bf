"""Tells rounds from strays, such as a car's number, where the headings do not say."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from league.scoring.points import Points
from league.scoring.rules import Scale
from league.sheets.roles import sums
from league.sheets.roles.across import Across
from league.sheets.roles.guesses import Doubt
from league.sheets.roles.likeness import USUAL_SCALES, Cells, is_a_count
from league.sheets.roles.readings import ADJUSTMENTS
from league.sheets.tables.columns import Column
from league.sheets.vocabulary import Hint, Role, numbered_round

# With fewer drivers, a race often ends in the order of the standings.
_TELLING_RANK = 3
# How many counts, such as wins and podiums, may stand at either end of the rounds.
_AT_THE_ENDS = 5


def guess_figures(across: Across) -> None:
    unknown, give = across.unknown, across.guesses.give
    races, counts = _races_and_counts(across)
    end = _closing_total(across, [*races, *across.rounds])
    for column in unknown:
        if across.table.is_left(end, column) and not column.heading.names_a_round:
            if column in races and column.scored and not column.runs_down:
                give(column, Role.IGNORED, across.round, doubt=Doubt.ALWAYS)
            give(column, Role.IGNORED)
        elif column in races:
            _round(across, column, races)
        elif column in counts or not column.scored:
            give(column, Role.IGNORED)
        else:
            _stray(across, column, [each for each in (*races, *across.rounds) if each.scored])


def _races_and_counts(across: Across) -> tuple[list[Column], list[Column]]:
    """Return the unknown columns that look like races, and those that count wins or starts."""
    unknown, given = across.unknown, across.guesses.having(across.round)
    models = given or [column for column in unknown if column.heading.names_a_round] or unknown
    races = [c for c in unknown if c.heading.names_a_round or across.is_a_race(c, models)]
    counts = [
        column
        for column in (*unknown[:_AT_THE_ENDS], *unknown[_AT_THE_ENDS:][-_AT_THE_ENDS:])
        if not (column.heading.names_a_round or column.holds_statuses or column in races[2:-2])
        and is_a_count(column, given or [c for c in races if c is not column], across.cells)
    ]
    if races := [column for column in races if column not in counts]:
        # A small or strange race between two others is a race all the same.
        between = unknown[unknown.index(races[0]) : unknown.index(races[-1])]
        races = [c for c in unknown if c in races or (c in between and _fits_between(across, c))]
    if not any(column.scored for column in (*races, *across.rounds)):
        # With nothing better to go by, these are rounds with faults, or else only a total.
        races = unknown if unknown[1:] or not any(each.descends for each in unknown) else []
    return races, counts


def _fits_between(across: Across, column: Column) -> bool:
    is_its_own = column.text and not column.heading.family and min(column.scored, default=1) > 0
    return bool(is_its_own) and (across.cells is Cells.POINTS or across.is_places(column))


def _closing_total(across: Across, rounds: Sequence[Column]) -> Column | None:
    """Return the total that the rounds lead up to. What follows it is worked out from it."""
    last = [c for c in across.guesses.written if c.meaning in (Role.TOTAL, Role.POINTS)][-1:]
    closing = (c for c in last if not c.heading.family and {*rounds} & {*across.table.left_of(c)})
    return next(closing, None)


def _round(across: Across, column: Column, races: Sequence[Column]) -> None:
    """Give a column to a round, with whatever else it could be."""
    give, rest = across.guesses.give, [each for each in races if each is not column]
    if column.heading.sprint:
        across.give_round(column, across.round)
    elif column.scored and _may_be_qualifying(across, column, rest):
        other = Role.QUALIFYING if across.cells is Cells.PLACES else Role.BONUS
        give(column, across.round, other, Role.IGNORED, doubt=Doubt.SOME)
    elif column.heading.names_a_round:
        give(column, across.round)
    elif _breaks_the_numbering(column, races):
        give(column, across.round, Role.IGNORED, Role.PENALTY, doubt=Doubt.SOME)
    elif rest and column in (races[0], races[-1]) and _may_be_the_rank(across, column, rest):
        give(column, across.round, Role.RANK, doubt=Doubt.SOME)
    elif rest and column in (races[0], races[-1]) and _is_flat(column, rest):
        give(column, across.round, Role.IGNORED, *ADJUSTMENTS, doubt=Doubt.SOME)
    elif column in races[2:-2]:
        give(column, across.round)
    else:
        may_be_total = column is races[-1] and bool(rest[1:]) and across.table.height > 2
        give(column, across.round, Role.IGNORED, Role.PENALTY, *[Role.TOTAL] * may_be_total)


def _may_be_the_rank(across: Across, column: Column, rest: Sequence[Column]) -> bool:
    is_in_order = column.runs_down or (
        len(column.scored) == len(column.cells) and bool(rest[1:]) and across.is_places(column)
    )
    if not is_in_order or across.guesses.having(Role.RANK):
        return False
    is_telling = len(column.scored) >= _TELLING_RANK
    return (is_telling or _stands_out(column, rest)) and _ranks(across, column, rest)


def _stands_out(column: Column, rounds: Sequence[Column]) -> bool:
    """Say whether a heading is unlike the rounds': those are numbers or proper names."""

    def is_a_name(each: Column) -> bool:
        return not (each.text.rpartition(" ")[2].islower() or each.text.endswith("."))

    are_numbered = any(each.heading.names_a_round for each in rounds)
    return are_numbered or (not is_a_name(column) and any(map(is_a_name, rounds)))


def _is_flat(column: Column, rounds: Sequence[Column]) -> bool:
    """Say whether a column repeats a figure, as one of fees does, where no race does."""
    own, *others = (len(set(each.scored)) < len(each.scored) for each in (column, *rounds))
    return own and not any(others)


def _ranks(across: Across, column: Column, rounds: Sequence[Column]) -> bool:
    """Say whether a column has the order of the standings that these rounds would give."""
    lines = list(zip(*(each.numbers for each in rounds), strict=True))
    if not column.runs_down:
        lines = [lines[n] for n in sorted(range(len(lines)), key=lambda n: column.numbers[n] or 0)]
    totals: list[Iterator[Points]] = [(sum(filter(None, line)) for line in lines)]
    if across.cells is Cells.PLACES:
        totals = [map(partial(_total_on, scale), lines) for scale in USUAL_SCALES]
    return any(all(above >= below for above, below in pairwise(own)) for own in totals)


def _total_on(scale: Scale, places: Sequence[Points | None]) -> Points:
    return sum(points * places.count(place) for place, points in enumerate(scale, start=1))


def _may_be_qualifying(across: Across, column: Column, rest: Sequence[Column]) -> bool:
    """Say whether a column shares its round with another, under a heading that is not "Race 2"."""
    family = column.heading.family
    if column.text and (len(family) < 2 or numbered_round(family)):
        return False
    others = [*rest, *across.guesses.having(across.round)]
    if not column.text:
        return any(each.text for each in others)
    return any(c.heading.race == column.heading.race and c.heading.family != family for c in others)


def _breaks_the_numbering(column: Column, races: Sequence[Column]) -> bool:
    """Say whether a named column stands where the numbered ones leave no room for it."""
    at = races.index(column)
    numbers = {n: each.heading.number for n, each in enumerate(races) if each.heading.number}
    before = max((n for n in numbers if n < at), default=-1)
    after = min((n for n in numbers if n > at), default=None)
    room = after is None or numbers[after] - numbers.get(before, 0) >= after - before
    return not room and bool(column.scored)


def _stray(across: Across, column: Column, rounds: Sequence[Column]) -> None:
    guesses = across.guesses
    is_large = column.top > max((each.top for each in rounds), default=0)
    may_be_total = _may_be_the_total(across, column, rounds)
    if column.top < 0:
        guesses.give(column, Role.PENALTY, Role.IGNORED)
    elif column.runs_down and 2 * len(column.scored) > len(column.cells):
        guesses.give(column, Role.IGNORED if guesses.having(Role.RANK) else Role.RANK)
    elif may_be_total and is_large and (column.descends or not rounds):
        # `sums` chooses the total among these.
        guesses.give(column, Role.SUBTOTAL)
    elif may_be_total and is_large:
        guesses.give(column, Role.TOTAL, across.round, *ADJUSTMENTS, Role.IGNORED, doubt=Doubt.SOME)
    else:
        roles = (Role.IGNORED, across.round, *ADJUSTMENTS, *[Role.TOTAL] * may_be_total)
        is_harmless = _is_a_label(across, column, rounds, is_large)
        guesses.give(column, *roles, doubt=Doubt.NONE if is_harmless else Doubt.SOME)


def _may_be_the_total(across: Across, column: Column, rounds: Sequence[Column]) -> bool:
    guesses = across.guesses
    if guesses.having(Role.TOTAL) or any(each.meaning in sums.SUMS for each in guesses.written):
        return False
    in_the_rounds = sum(sum(each.scored) for each in rounds)
    is_too_small = across.cells is Cells.POINTS and 2 * sum(column.scored) < in_the_rounds
    is_last = all(across.table.is_left(each, column) for each in rounds)
    return is_last and 4 * column.filled >= 3 * len(column.cells) and not is_too_small


def _is_a_label(across: Across, column: Column, rounds: Sequence[Column], is_large: bool) -> bool:
    """Say whether a figure for everyone is the same for all, or an age or a car's number."""
    if len(column.scored) < len(column.cells):
        return False
    is_in_front = all(across.table.is_left(column, each) for each in rounds)
    # Otherwise it could be points brought forward.
    is_from_the_start = across.cells is Cells.PLACES or any(c.heading.number == 1 for c in rounds)
    is_constant = len(set(column.scored)) == 1 and len(column.cells) > 2
    return is_constant or (is_large and is_in_front and is_from_the_start)


def guess_words(across: Across) -> None:
    """Ask about a column of words that stands among the rounds, or that holds statuses."""
    rounds, give = across.rounds, across.guesses.give
    end = _closing_total(across, rounds) or next(reversed(rounds), None)
    for column in (each for each in across.guesses.written if each.holds_words and rounds):
        left = across.table.left_of(column)
        if not column.meaning and rounds[0] in left and end not in left:
            give(column, across.round, Role.IGNORED, doubt=Doubt.ALWAYS)
        elif column.meaning in (Role.STATUS, Hint.REMARK) and column.holds_statuses:
            give(column, Role.IGNORED, Role.STATUS, doubt=Doubt.ALWAYS)
