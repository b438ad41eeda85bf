"""What the judges of a table with rounds across have in common."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from statistics import median, median_low

from league.sheets.roles.guesses import Doubt, Guesses
from league.sheets.roles.likeness import Cells, is_places
from league.sheets.tables.columns import Column
from league.sheets.vocabulary import Role

_ROUND_ROLES = (Role.PLACE, Role.SPRINT, Role.POINTS)
# Double points, half points, and half as many again.
_FACTORS = (1, 2, Fraction(1, 2), Fraction(3, 2))
_MOST_BONUS = 2
# Enough other rounds to compare one with.
_SAMPLE = 24


class Across:
    def __init__(self, guesses: Guesses[Role], cells: Cells) -> None:
        self.guesses, self.table, self.cells = guesses, guesses.table, cells
        # The role of a round that has only one column.
        self.round = Role.PLACE if cells is Cells.PLACES else Role.POINTS
        self._races = self.table.groups(*guesses.having(Role.SEASON, Role.TABLE))
        self._are_places: dict[Column, bool] = {}
        # The top of a long table has places far beyond its own length. The last may be a total.
        lasts = [float(max(own)) for column in self.unknown if (own := column.scored)][:-1]
        self._reach = int(1.5 * max(self.table.height, median(lasts or [0])))

    @property
    def unknown(self) -> list[Column]:
        """Return the free columns that may be rounds, raced or not."""
        unheaded = (c for c in self.guesses.written if c.meaning is None and not c.holds_dates)
        return [c for c in unheaded if c.holds_figures or c.heading.names_a_round or not c.values]

    @property
    def rounds(self) -> list[Column]:
        """Return the columns that have been given to rounds."""
        return self.guesses.having(*_ROUND_ROLES)

    def families(self) -> list[list[Column]]:
        """Return the sets of free columns that repeat a heading, or the lack of one."""
        found = defaultdict(list)
        for column in self.guesses.written:
            if (column.heading.family or not column.text) and not column.holds_words:
                found[column.heading.family].append(column)
        return list(found.values())

    def give_round(self, column: Column, role: Role, *others: Role) -> None:
        if role is Role.PLACE and column.heading.sprint:
            self.guesses.give(column, Role.SPRINT, Role.PLACE, doubt=Doubt.SOME)
        self.guesses.give(column, role, *others)

    def is_places(self, column: Column) -> bool:
        if column not in self._are_places:
            self._are_places[column] = is_places(column, self._races, reach=self._reach)
        return self._are_places[column]

    def is_a_race(self, column: Column, others: Sequence[Column]) -> bool:
        """Say whether a column's figures are like those of the other rounds."""
        own = column.scored
        rest = [each for each in others[:_SAMPLE] if each is not column and each.scored]
        if not own or column.holds_statuses:
            return True
        # A few figures among full columns are a bonus or a penalty, unless one is a winner's.
        is_sparse = rest and 2 * column.filled < median(c.filled for c in rest)
        by_points = self.cells is Cells.POINTS
        has_winner = any(max(own) == c.top for c in rest) if by_points else {1, 2} <= {*own}
        if is_sparse and not has_winner:
            return False
        if by_points:
            return not rest or _pays_alike(column, rest)
        is_won_by_a_guest = len(set(own)) == len(own) and 1 < min(own) < 4
        is_an_order = self.is_places(column) or (
            is_won_by_a_guest and max(own) <= max(self._reach, 3)
        )
        is_a_tally = 0 in column.numbers and not own[1:] and not any(0 in c.numbers for c in rest)
        return is_an_order and not is_a_tally


def _pays_alike(column: Column, rest: Sequence[Column]) -> bool:
    own, tops = column.scored, [each.top for each in rest]
    top, times = Counter(sorted([*tops, column.top])).most_common(1)[0]
    if times < 2 or 2 * times <= len(tops):
        # With no winner's points to go by, only its size can tell.
        usual = median_low([*tops, column.top])
        return min(tops) / 2 <= column.top <= 2 * usual + _MOST_BONUS
    if top - 1 <= max(own) <= top + _MOST_BONUS or max(own) in tops:
        return True
    scale = {points for each in rest if each.top == top for points in each.scored}
    return any(
        factor * top / 2 < max(own) <= factor * top + _MOST_BONUS
        and 2 * sum(Fraction(points) / factor in scale for points in own) > max(len(own), 2)
        for factor in _FACTORS
    )
