"""A club's own totals and positions."""

from collections.abc import Sequence
from dataclasses import replace

from league.names import name_key
from league.scoring.points import read_points
from league.scoring.rules import Total
from league.sheets import cells
from league.sheets.tabs import Line, Tab
from league.words import Refusal, located
from league.words import gettext_noop as _

_AS_ABOVE = ("", "=")


def read_totals(
    tab: Tab, named: Sequence[tuple[Line, Total]], points: int | None, position: int | None
) -> list[Total]:
    """Fill in the totals from those two columns. With no positions, the points give the order."""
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
            own = read_points(line.cell(points).partition(" (")[0], signed=True)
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
