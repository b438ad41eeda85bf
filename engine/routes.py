"""Every way that a car can go, with its path, for those who ask outside a race's own moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.boards.board import Board, Cell
from engine.search import Search, Setting, Trail, cells_of
from engine.words import Refusal
from engine.words import gettext_noop as _

__all__ = ["End", "Route", "Setting", "reachable", "routes"]


class Route(NamedTuple):
    cell: Cell
    overshot: int
    # Where it left a corner two stops short.
    crashed_at: Cell | None
    debris: int
    trail: Trail

    @property
    def path(self) -> tuple[Cell, ...]:
        """The cells entered, without the one that it starts on."""
        return tuple(cells_of(self.trail))


def routes(start: Cell, stops: int, setting: Setting, most: int) -> list[list[Route]]:
    """The routes of each length from 0 up to `most`, or as far as any goes."""
    return [
        [Route(r.cell, r.overshot, r.crashed_at, trail[0], trail) for r, trail in layer.items()]
        for layer in Search(start, stops, setting, most).layers
    ]


@dataclass(frozen=True, slots=True)
class End:
    """Where a move of an exact length can end. The path leaves out the cell that it starts on."""

    cell: str
    overshot: int
    crashed: bool
    path: tuple[str, ...]


def reachable(
    board: Board,
    start: str,
    length: int,
    *,
    stops: int = 0,
    cars: Iterable[str] = (),
    debris: Iterable[str] = (),
) -> list[End]:
    """Every end of a move on the track, each by a path with the least debris on it."""
    origin = board.cell(start)
    if not origin.on_track or not 0 <= length <= len(board.cells):
        template = _("a move starts on the track, and is 0 to %(most)s cells long.")
        raise Refusal("bad_move", template, most=len(board.cells))
    setting = Setting(set(map(board.cell, cars)) - {origin}, set(map(board.cell, debris)))
    layers = routes(origin, stops if origin.in_corner else 0, setting, length)
    return list(_distinct(layers[length])) if length < len(layers) else []


def _distinct(layer: Iterable[Route]) -> Iterator[End]:
    seen = set()
    for route in sorted(layer, key=lambda r: (r.cell.rank, r.cell.lane, r.overshot, r.debris)):
        key = (route.cell.name, route.overshot, route.crashed_at is not None)
        if key not in seen:
            seen.add(key)
            yield End(*key, tuple(cell.name for cell in route.path))
