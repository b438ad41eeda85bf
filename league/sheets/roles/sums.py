"""Finds the subtotals and the total of a table with rounds across."""

from collections.abc import Sequence

from league.sheets.roles.across import Across
from league.sheets.roles.guesses import Doubt
from league.sheets.roles.likeness import Cells, is_running, is_sum, scored
from league.sheets.roles.readings import ADJUSTMENTS, signed
from league.sheets.tables.columns import Column
from league.sheets.vocabulary import Role

SUMS = (Role.TOTAL, Role.POINTS, Role.SUBTOTAL)


def by_values(across: Across) -> None:
    """Find the sums under unknown headings, by adding up each row."""
    guesses = across.guesses
    for family in across.families():
        if not family[0].meaning and is_running(family):
            guesses.give_each(family, Role.SUBTOTAL)
    unknown = across.unknown
    addends, is_unknown = set(guesses.having(Role.POINTS) or unknown), set(unknown).__contains__
    has_total = any(column.meaning in SUMS for column in guesses.written)
    parts: list[Column] = []
    last_sum = 0
    for column in across.table.written:
        is_open = is_unknown(column) and not (
            column.heading.names_a_round or across.is_places(column)
        )
        # A car's number may stand in front of the rounds.
        choices = (parts, parts[1:], parts[last_sum:])
        if is_open and _adds_up_with_adjustments(across, column, parts):
            guesses.give(column, Role.SUBTOTAL)
        elif is_open and any(_adds_up(column, own, unknown) for own in choices):
            is_last_points = (
                column is unknown[-1] and across.cells is Cells.POINTS and not has_total
            )
            may_be_a_race = across.is_a_race(column, unknown) or (
                across.cells is Cells.PLACES and across.is_places(parts[0])
            )
            if is_last_points or not may_be_a_race:
                guesses.give(column, Role.SUBTOTAL)
            else:
                guesses.give(column, across.round, Role.SUBTOTAL, doubt=Doubt.SOME)
        if guesses.role(column) is Role.SUBTOTAL or column.meaning is Role.TOTAL:
            last_sum = len(parts)
        elif column in addends:
            parts.append(column)


def _adds_up(column: Column, parts: Sequence[Column], unknown: Sequence[Column]) -> bool:
    """Say whether a column is a sum, and not a race that by chance has those figures."""
    if not parts[1:] or column.holds_statuses or not is_sum(column, parts):
        return False
    is_larger = column.top > max(part.top for part in parts)
    return is_larger and (
        len(column.scored) > 2 or (column is unknown[-1] and len(column.cells) > 1)
    )


def _adds_up_with_adjustments(across: Across, column: Column, parts: Sequence[Column]) -> bool:
    others = [(c, role) for role in ADJUSTMENTS for c in across.guesses.having(role) if c.scored]
    if not (others and parts[1:] and column.scored[1:]):
        return False
    return all(
        (total or 0) - sum(each.numbers[line] or 0 for each in parts)
        == sum(signed(each.numbers[line] or 0, role) for each, role in others)
        for line, total in enumerate(column.numbers)
    )


def choose_total(across: Across) -> None:
    """Choose the total among the sums that are not between rounds. The rest are subtotals."""
    guesses = across.guesses
    sums = [
        column for column in guesses.written if column.meaning in SUMS and not column.holds_words
    ]
    sums += (column for column in guesses.having(Role.SUBTOTAL) if column not in guesses.answered)
    rounds = list(filter(scored, across.rounds))

    def is_overall(column: Column) -> bool:
        is_between = len({across.table.is_left(column, each) for each in rounds}) > 1
        family = [each for each in sums if each.heading.family == column.heading.family]
        # A total for each round may cover that round alone.
        return not is_between and (not column.heading.family or is_running(family))

    def likelihood(column: Column) -> tuple[object, ...]:
        is_named = column.meaning in (Role.TOTAL, Role.POINTS)
        size = 0 if is_named else sum(column.scored)
        return (
            is_named,
            column.descends,
            not column.heading.race,
            column.meaning is Role.TOTAL,
            size,
        )

    if not guesses.having(Role.TOTAL) and (overall := list(filter(is_overall, sums))):
        best = max(overall, key=likelihood)
        guesses.made.pop(best, None)
        guesses.give(best, Role.TOTAL)
    guesses.give_each(sums, Role.SUBTOTAL)
