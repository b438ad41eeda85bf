"""What lies ahead of a car: the stops that it owes, the next corner, and the way into the pits."""

from collections.abc import Iterator

from django.utils.translation import gettext, ngettext

from engine.boards.board import Board, Cell
from engine.racing.state import CarState

# The longest roll.
_IN_SIGHT = 30


def corner_ahead(car: CarState) -> str:
    cell = car.cell
    if not cell.on_track:
        return gettext("In the pits")
    if cell.in_corner and car.crossings:
        facts = {"turn": cell.section.number, "stops": (owed := cell.section.stops - car.stops)}
        if owed > 0:
            text = ngettext(
                "Turn %(turn)s: %(stops)s stop owed", "Turn %(turn)s: %(stops)s stops owed", owed
            )
            return text % facts
        return gettext("Turn %(turn)s: free to leave") % facts
    for cells, later in _lane_ahead(cell):
        if later.in_corner and later.section is not cell.section:
            corner = later.section
            return ngettext(
                "%(cells)s to turn %(turn)s: %(stops)s stop",
                "%(cells)s to turn %(turn)s: %(stops)s stops",
                corner.stops,
            ) % {"cells": _cells(cells), "turn": corner.number, "stops": corner.stops}
    return ""


def pits_ahead(car: CarState, board: Board, laps: int) -> str:
    """P2: say how far the pit entry is, but not from the grid or at the end of the last lap."""
    if not (board.pit and car.box and car.cell.on_track and 0 < car.crossings < laps):
        return ""
    last = max(entry.rank for entry in board.pit.entries)
    behind = car.cell
    for cells, later in _lane_ahead(car.cell):
        if cells <= _IN_SIGHT and behind.rank < last <= later.rank:
            return gettext("%(cells)s to the pit entry") % {"cells": _cells(cells)}
        behind = later
    return ""


def _cells(count: int) -> str:
    return ngettext("%(count)s cell", "%(count)s cells", count) % {"count": count}


def _lane_ahead(start: Cell) -> Iterator[tuple[int, Cell]]:
    """Yield each cell ahead in the lane with its distance, once round the track."""
    cells, cell = 1, start.ahead
    while cell and cell is not start:
        yield cells, cell
        cells, cell = cells + 1, cell.ahead
