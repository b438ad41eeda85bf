"""Judges the figures of a table in which a row is one driver's season."""

from league.sheets.roles import pairs, strays, sums
from league.sheets.roles.across import Across
from league.sheets.roles.guesses import Doubt, Guesses
from league.sheets.roles.likeness import Cells
from league.sheets.roles.readings import ADJUSTMENTS
from league.sheets.tables.columns import Column
from league.sheets.vocabulary import Hint, Role


def guess(guesses: Guesses[Role], cells: Cells) -> None:
    across = Across(guesses, cells)
    _left_of_the_names(across)
    for column in guesses.written:
        _as_headed(across, column)
    pairs.by_heading(across)
    # Running totals must go before points are paired, and paired points make new sums.
    sums.by_values(across)
    pairs.by_values(across)
    sums.by_values(across)
    strays.guess_figures(across)
    strays.guess_words(across)
    sums.choose_total(across)


def _left_of_the_names(across: Across) -> None:
    """Find the rank. One other column in front of the names is a car's number, and no round."""
    guesses, table = across.guesses, across.table
    names = guesses.first(Role.DRIVER) or guesses.having(Role.TEAM)[0]
    left = [c for c in table.left_of(names) if c.holds_figures and not c.heading.is_numbered]
    guesses.give_one(Role.RANK, (c for c in guesses.written if _is_headed_rank(c, c in left)))
    # With the names in the last column, the rounds are in front of them.
    has_more = any(c.holds_figures and table.is_left(names, c) for c in table.written)
    counting = (c for c in left if c.runs_down and c.meaning in (None, Role.IGNORED))
    guesses.give_one(Role.RANK, (c for c in counting if has_more or c.meaning or not c.text))
    unknown = across.unknown
    odd = [
        column for column in unknown if column in left and column.text and not column.holds_statuses
    ]
    if has_more and sum(across.is_a_race(column, unknown) for column in odd) < 2:
        guesses.give_each(odd, Role.IGNORED, across.round)
    may_count = [c for c in left if c.text and c.meaning in (None, *sums.SUMS, *ADJUSTMENTS)]
    guesses.give_each((column for column in left if column not in may_count), Role.IGNORED)


def _is_headed_rank(column: Column, is_on_the_left: bool) -> bool:
    heading = column.heading
    is_named = column.meaning is Role.RANK or (column.meaning is Role.PLACE and not heading.race)
    return is_named and not heading.family and (is_on_the_left or heading.firm or column.runs_down)


def _as_headed(across: Across, column: Column) -> None:
    give, meaning, heading = across.guesses.give, column.meaning, column.heading
    is_of_a_round = bool(heading.race or heading.family)
    if meaning is None or (column.holds_words and not is_of_a_round):
        return
    if not heading.firm and _is_among_rounds(across, column):
        give(column, across.round, Role.IGNORED)
    elif meaning is Role.SUBTOTAL:
        give(column, Role.SUBTOTAL)
    elif meaning is Role.POINTS and _may_be_extra_points(across, column):
        give(column, *ADJUSTMENTS, Role.TOTAL, across.round, Role.IGNORED, doubt=Doubt.SOME)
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
        is_a_tick = is_of_a_round and column.holds_ticks
        give(column, Role(meaning) if is_a_tick else Role.IGNORED, Role.BONUS)
    elif meaning in (Hint.RESULT, Hint.RACE):
        across.give_round(column, Role.PLACE if _repeats(across, Role.POINTS) else across.round)
    elif meaning in (Role.PLACE, Role.RANK) and heading.firm and is_of_a_round:
        across.give_round(column, Role.PLACE)
    elif not (column.holds_words or meaning in sums.SUMS):
        give(column, Role.IGNORED)


def _may_be_extra_points(across: Across, column: Column) -> bool:
    """Say whether a heading such as "Fair play points" has too few figures to be the total."""
    is_lone = column.heading.race and not (column.heading.firm or column.heading.family)
    most = max((len(each.scored) for each in across.unknown), default=0)
    return bool(is_lone and column.scored) and 2 * len(column.scored) < most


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
