"""A club's own totals and positions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from league.names import name_key
from league.scoring.points import to_number
from league.scoring.rules import Total
from league.sheets import cells
from league.sheets.cells.figures import figure
from league.sheets.roles.readings import Reading
from league.sheets.tables.columns import Column, Table
from league.sheets.vocabulary import Role
from league.words import Refusal, located
from league.words import gettext_noop as _

_AS_ABOVE = ("", "=")
_MAYBE_THOUSANDS = re.compile(r"[1-9][.,]\d{3}")


def read_totals(table: Table, who: Sequence[Total], reading: Reading) -> list[Total]:
    """Fill in each line's total and rank. With no ranks, the points give the order."""
    if not (column := reading.first(Role.TOTAL)):
        return []
    _check_thousands(table, column)
    # "31 (38)" is the points that count, and then all the points scored.
    points = table.read(column, lambda text: cells.points(text.partition(" (")[0]))
    ranks = table.read(reading.first(Role.RANK), str)
    found: dict[str, Total] = {}
    above = None
    for row, total, written, rank in zip(column.rows, who, points, ranks, strict=True):
        if (own := written) is None:
            continue
        if earlier := found.get(name_key(total.name)):
            if earlier.team == total.team:
                with located(table.tab.row(row)):
                    template = _("%(name)s has a second total. Keep one.")
                    raise Refusal("total_twice", template, name=total.name)
            # A line for each team has the whole total twice, or a part of it in each.
            own, place = own + earlier.points * (own != earlier.points), earlier.position
        elif rank in _AS_ABOVE:
            place = above.position if above and above.points == own else None
        else:
            place = int(figure(rank).number or 0) or None
        above = found[name_key(total.name)] = replace(total, points=own, position=place)
    totals = list(found.values())
    if any(total.position for total in totals):
        return totals
    totals.sort(key=lambda total: -total.points)
    scores = [total.points for total in totals]
    return [
        replace(total, position=scores.index(total.points) + 1, ranked=False) for total in totals
    ]


def _check_thousands(table: Table, column: Column) -> None:
    """Refuse 1,234 just above a total in the hundreds. Anywhere else it is a decimal."""
    for row, (text, below) in zip(column.rows, pairwise(column.cells), strict=False):
        if _MAYBE_THOUSANDS.fullmatch(text) and (to_number(below) or 0) >= 100:
            with located(table.tab.row(row)):
                template = _(
                    "“%(text)s” could be thousands or a decimal. Write thousands as 1234, or give "
                    "a decimal a fourth place."
                )
                raise Refusal("maybe_thousands", template, text=text)
