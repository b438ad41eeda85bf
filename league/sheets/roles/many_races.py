"""Judges the figures of a table in which a row is one driver's season."""

from collections.abc import Sequence

from league.sheets.roles import pairs, sums
from league.sheets.roles.across import Across
from league.sheets.roles.guesses import Doubt, Guesses
from league.sheets.roles.likeness import USUAL_SCALES, Cells, is_a_count, scored
from league.sheets.roles.readings import ADJUSTMENTS
from league.sheets.tables.columns import Column
from league.sheets.vocabulary import Hint, Role, numbered_round

# With fewer drivers, a race often ends in the order of the standings.
_TELLING_RANK = 5
# How many counts, such as wins and podiums, may stand at either end of the rounds.
_AT_THE_ENDS = 5


def guess(guesses: Guesses[Role], cells: Cells) -> None:
    across = Across(guesses, cells)
    _left_of_the_names(across)
    for column in guesses.written:
        _as_headed(across, column)
    pairs.by_heading(across)
    sums.by_values(across)
    pairs.by_values(across)
    sums.by_values(across)
    _rounds_and_strays(across)
    _words_among_rounds(across)
    sums.choose_total(across)


def _left_of_the_names(across: Across) -> None:
    """Find the rank. One other column in front of the names is a car's number, and no round."""
    guesses = across.guesses
    names = guesses.first(Role.DRIVER) or guesses.having(Role.TEAM)[0]
    left = [column for column in across.table.left_of(names) if not column.heading.is_numbered]

    def is_headed_rank(column: Column) -> bool:
        heading = column.heading
        is_named = column.meaning is Role.RANK or (
            column.meaning is Role.PLACE and not heading.race
        )
        return (
            is_named and not heading.family and (column in left or heading.firm or column.runs_down)
        )

    guesses.give_one(Role.RANK, filter(is_headed_rank, guesses.written))
    unknown = across.unknown
    # With the names in the last column, the rounds are in front of them.
    has_more = any(c.holds_figures and across.table.is_left(names, c) for c in across.table.written)
    counting = (c for c in left if c.runs_down and c.meaning in (None, Role.IGNORED))
    guesses.give_one(Role.RANK, (c for c in counting if has_more or c.meaning or not c.text))
    strays = [c for c in across.unknown if c in left and c.text and not c.holds_statuses]
    if has_more and sum(across.is_a_race(column, unknown) for column in strays) < 2:
        guesses.give_each(strays, Role.IGNORED, across.round)
    counted = (None, *sums.SUMS, *ADJUSTMENTS)
    guesses.give_each(
        (c for c in left if c.holds_figures and not (c.text and c.meaning in counted)), Role.IGNORED
    )


def _as_headed(across: Across, column: Column) -> None:
    give, meaning, heading = across.guesses.give, column.meaning, column.heading
    is_of_a_round = bool(heading.race or heading.family)
    if meaning is None or (column.holds_words and not is_of_a_round):
        return
    if not heading.firm and _is_among_rounds(across, column):
        give(column, across.round, Role.IGNORED)
    elif meaning in (Role.TOTAL, Role.POINTS):
        return
    elif meaning is Role.SUBTOTAL:
        give(column, Role.SUBTOTAL)
    elif meaning in ADJUSTMENTS:
        # Beside places, "Penalties" may only count them.
        may_count = meaning is Role.PENALTY and across.cells is Cells.PLACES and column.top > 0
        doubt = Doubt.SOME if may_count else Doubt.NONE
        give(column, Role(meaning), Role.IGNORED, Role.PENALTY, doubt=doubt)
    elif meaning is Role.RANK and heading.family and _repeats(across, Hint.RACE):
        # In Spanish, one word is both the standings and qualifying.
        give(column, Role.QUALIFYING)
    elif meaning in (Role.QUALIFYING, Role.STATUS):
        give(column, Role(meaning) if is_of_a_round and not column.holds_times else Role.IGNORED)
    elif meaning in (Role.POLE, Role.FASTEST_LAP):
        give(
            column,
            Role(meaning) if is_of_a_round and column.holds_ticks else Role.IGNORED,
            Role.BONUS,
        )
    elif meaning in (Hint.RESULT, Hint.RACE) or (
        meaning in (Role.PLACE, Role.RANK) and heading.firm and is_of_a_round
    ):
        is_places = meaning in (Role.PLACE, Role.RANK) or _repeats(across, Role.POINTS)
        across.give_round(column, Role.PLACE if is_places else across.round)
    elif not column.holds_words:
        give(column, Role.IGNORED)


def _repeats(across: Across, meaning: Role | Hint) -> bool:
    headings = (column.heading for column in across.table.columns)
    return any(each.meaning is meaning and (each.family or each.race) for each in headings)


def _is_among_rounds(across: Across, column: Column) -> bool:
    """Say whether a heading that we know by chance, such as PL for Poland, is a round's."""
    unknown = [*across.unknown, *across.guesses.having(across.round)]
    beside = [each for each in across.table.beside(column) if each in unknown]
    is_a_code = column.text.isupper() and any(len(each.text) == len(column.text) for each in beside)
    is_a_name = column.meaning in (Role.PLACE, Role.QUALIFYING) and column.heading.race and beside
    may_rank = column.runs_down and not across.guesses.having(Role.RANK)
    is_a_race = across.is_a_race(column, unknown) and not may_rank
    is_inside = beside[1:] and column.meaning not in sums.SUMS
    return bool(is_inside or is_a_code or is_a_name) and is_a_race


def _rounds_and_strays(across: Across) -> None:
    """Judge what is left: rounds, or strays such as a car's number or a count of wins."""
    unknown, given = across.unknown, across.guesses.having(across.round)
    models = given or [column for column in unknown if column.heading.names_a_round] or unknown
    races = [c for c in unknown if c.heading.names_a_round or across.is_a_race(c, models)]
    counts = [
        column
        for column in (*unknown[:_AT_THE_ENDS], *unknown[_AT_THE_ENDS:][-_AT_THE_ENDS:])
        if not (column.heading.names_a_round or column.holds_statuses or column in races[2:-2])
        and is_a_count(column, given or [c for c in races if c is not column], across.cells)
    ]
    races = [column for column in races if column not in counts]
    if races:
        # A small or strange race between two others is a race all the same.
        between = unknown[unknown.index(races[0]) : unknown.index(races[-1])]
        races = [c for c in unknown if c in races or (c in between and _fits_between(across, c))]
    if not any(map(scored, [*races, *across.rounds])):
        # With nothing better to go by, these are rounds with faults, or else only a total.
        races = unknown if unknown[1:] or not any(each.descends for each in unknown) else []
    end = _closing_total(across, [*races, *across.rounds])
    for column in unknown:
        if across.table.is_left(end, column) and not column.heading.names_a_round:
            is_doubtful = column in races and scored(column) and not column.runs_down
            doubt = Doubt.ALWAYS if is_doubtful else Doubt.NONE
            across.guesses.give(
                column, Role.IGNORED, *[across.round] * bool(is_doubtful), doubt=doubt
            )
        elif column in races:
            _round(across, column, races)
        elif column in counts or not scored(column):
            across.guesses.give(column, Role.IGNORED)
        else:
            _stray(across, column, [*races, *across.rounds])


def _fits_between(across: Across, column: Column) -> bool:
    is_its_own = column.text and not column.heading.family and min(scored(column), default=1) > 0
    return bool(is_its_own) and (across.cells is Cells.POINTS or across.is_places(column))


def _closing_total(across: Across, rounds: Sequence[Column]) -> Column | None:
    """Return the total that the rounds lead up to. What follows it is worked out from it."""
    last = [c for c in across.guesses.written if c.meaning in (Role.TOTAL, Role.POINTS)][-1:]
    closing = (c for c in last if not c.heading.family and {*rounds} & {*across.table.left_of(c)})
    return next(closing, None)


def _round(across: Across, column: Column, races: Sequence[Column]) -> None:
    rest = [each for each in races if each is not column]
    if column.heading.sprint:
        across.give_round(column, across.round)
    elif scored(column) and _may_be_qualifying(across, column, rest):
        other = Role.QUALIFYING if across.cells is Cells.PLACES else Role.BONUS
        across.guesses.give(column, across.round, other, Role.IGNORED, doubt=Doubt.SOME)
    elif column.heading.names_a_round or (
        column in races[2:-2] and not _breaks_the_numbering(column, races)
    ):
        across.guesses.give(column, across.round)
    else:
        is_at_an_end = bool(rest) and column in (races[0], races[-1])
        may_rank = is_at_an_end and column.runs_down and not across.guesses.having(Role.RANK)
        stands_out = any(each.heading.names_a_round for each in rest) or column.text.endswith(".")
        is_telling = stands_out or len(scored(column)) >= _TELLING_RANK
        is_rank_like = may_rank and is_telling and _is_sorted_by(across, rest)
        is_doubtful = is_rank_like or _breaks_the_numbering(column, races)
        may_be_total = column is races[-1] and bool(rest[1:]) and across.table.height > 2
        roles = (
            Role.RANK if may_rank else Role.IGNORED,
            Role.PENALTY,
            *[Role.TOTAL] * may_be_total,
        )
        doubt = Doubt.SOME if is_doubtful else Doubt.NONE
        across.guesses.give(column, across.round, *roles, doubt=doubt)


def _is_sorted_by(across: Across, rounds: Sequence[Column]) -> bool:
    """Say whether the table is in the order of the standings that these rounds would give."""
    lines = list(zip(*(column.numbers for column in rounds), strict=True))
    if across.cells is Cells.POINTS:
        totals = [[sum(filter(None, line)) for line in lines]]
    else:
        paid = (dict(enumerate(scale, start=1)) for scale in USUAL_SCALES)
        totals = [[sum(each.get(int(n or 0), 0) for n in line) for line in lines] for each in paid]
    return any(own == sorted(own, reverse=True) for own in totals)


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
    return not room and bool(scored(column))


def _stray(across: Across, column: Column, rounds: Sequence[Column]) -> None:
    guesses, own = across.guesses, scored(column)
    raced = list(filter(scored, rounds))
    earlier = [each for each in raced if across.table.is_left(each, column)]
    is_large = max(own) > max((each.top for each in raced), default=0)
    has_total = guesses.having(Role.TOTAL) or any(c.meaning in sums.SUMS for c in guesses.written)
    is_too_small = across.cells is Cells.POINTS and 2 * sum(own) < sum(
        sum(scored(c)) for c in raced
    )
    is_full = 4 * column.filled >= 3 * len(column.cells)
    may_be_total = earlier == raced and is_full and not (has_total or is_too_small)
    if max(own) < 0:
        guesses.give(column, Role.PENALTY, Role.IGNORED)
    elif column.runs_down and 2 * len(own) > len(column.cells):
        guesses.give(column, Role.IGNORED if guesses.having(Role.RANK) else Role.RANK)
    elif may_be_total and is_large and (column.descends or not raced):
        guesses.give(column, Role.SUBTOTAL)
    elif may_be_total and is_large:
        guesses.give(column, Role.TOTAL, across.round, *ADJUSTMENTS, Role.IGNORED, doubt=Doubt.SOME)
    else:
        # In front of the rounds, a large figure for everyone is an age or a car's number, unless
        # it could be points brought forward.
        is_from_the_start = across.cells is Cells.PLACES or any(
            c.heading.number == 1 for c in raced
        )
        is_a_label = (
            is_large and not earlier and len(own) == len(column.cells) and is_from_the_start
        )
        is_constant = len(set(own)) == 1 and len(own) == len(column.cells) > 2
        roles = (across.round, *ADJUSTMENTS, *[Role.TOTAL] * may_be_total)
        doubt = Doubt.NONE if is_a_label or is_constant else Doubt.SOME
        guesses.give(column, Role.IGNORED, *roles, doubt=doubt)


def _words_among_rounds(across: Across) -> None:
    """Ask about a column of words that stands among the rounds, or that holds statuses."""
    rounds, give = across.rounds, across.guesses.give
    end = _closing_total(across, rounds) or next(reversed(rounds), None)
    for column in (each for each in across.guesses.written if each.holds_words and rounds):
        left = across.table.left_of(column)
        if not column.meaning and rounds[0] in left and end not in left:
            give(column, across.round, Role.IGNORED, doubt=Doubt.ALWAYS)
        elif column.meaning in (Role.STATUS, Hint.REMARK) and column.holds_statuses:
            give(column, Role.IGNORED, Role.STATUS, doubt=Doubt.ALWAYS)
