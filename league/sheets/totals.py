"""A club's own totals and positions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from league.names import name_key
from league.scoring.points import to_number
from league.scoring.rules import Total
from league.sheets import cells
from league.sheets.tabs import Line, Tab
from league.words import Refusal, located
from league.words import gettext_noop as _

_AS_ABOVE = ("", "=")
_MAYBE_THOUSANDS = re.compile(r"[1-9][.,]\d{3}")


def read_totals(
    tab: Tab, named: Sequence[tuple[Line, Total]], points: int | None, position: int | None
) -> list[Total]:
    """Fill in the totals from those two columns. With no positions, the points give the order."""
    _check_thousands(tab, [line for line, _total in named], points)
    found: dict[str, Total] = {}
    above = None
    for line, total in named:
        if cells.is_blank(line.cell(points)):
            continue
        with located(tab.row(line.number)):
            if name_key(total.name) in found:
                raise Refusal(
                    "total_twice", _("%(name)s has a second total. Keep one."), name=total.name
                )
            # "31 (38)" is the points that count, and then all the points scored.
            own = cells.points(line.cell(points).partition(" (")[0])
            if line.cell(position) not in _AS_ABOVE:
                place = cells.outcome(line.cell(position))[0]
            else:
                place = above.position if above and above.points == own else None
        above = found[name_key(total.name)] = replace(total, points=own, position=place)
    totals = list(found.values())
    if any(total.position for total in totals):
        return totals
    totals.sort(key=lambda total: -total.points)
    scores = [total.points for total in totals]
    return [
        replace(total, position=scores.index(total.points) + 1, ranked=False) for total in totals
    ]


def _check_thousands(tab: Tab, lines: Sequence[Line], points: int | None) -> None:
    """1,234 is a decimal, unless it stands just above a total in the hundreds."""
    for line, below in pairwise(lines):
        text = line.cell(points)
        if _MAYBE_THOUSANDS.fullmatch(text) and (to_number(below.cell(points)) or 0) >= 100:
            with located(tab.row(line.number)):
                template = _(
                    "“%(text)s” could be thousands or a decimal. Write thousands as 1234, or give "
                    "a decimal a fourth place."
                )
                raise Refusal("maybe_thousands", template, text=text)
