"""M1 to M7: every way that a car can go, one cell at a time."""

from collections.abc import Collection, Iterable, Iterator, Set
from dataclasses import dataclass
from typing import NamedTuple

from engine.boards.board import Board, Cell, Lane, PitLane, crosses_line
from engine.words import Refusal
from engine.words import gettext_noop as _

# M2: which of the two kinds of shortest way a route on a straight still is.
_ROUND_CARS, _ROUND_DEBRIS = 1, 2
_EITHER = _ROUND_CARS | _ROUND_DEBRIS


class Route(NamedTuple):
    """A way to a cell. Of two that agree in all but the last two fields, only one is kept."""

    cell: Cell
    # Made so far in the corner that it is in.
    stops: int
    # Where it began on this straight, and how it is still a shortest way from there.
    first: Cell | None
    shortest: int
    along: int
    # Corners left short of their stops, the cells overshot, and where it left one two short.
    missed: int
    overshot: int
    crashed_at: Cell | None
    crossings: int
    # T3: the step on which it first entered a corner cell, or 0.
    cornered: int
    debris: int
    before: "Route | None"

    @property
    def path(self) -> tuple[Cell, ...]:
        """The cells entered, without the one that it starts on."""
        cells, route = [], self
        while route.before:
            cells.append(route.cell)
            route = route.before
        return tuple(reversed(cells))


@dataclass(frozen=True, slots=True)
class Setting:
    """What a move has to reckon with."""

    cars: Set[Cell] = frozenset()
    debris: Set[Cell] = frozenset()
    # S4: no stops are owed until the line has been crossed.
    from_grid: bool = False
    # M7: the crossing that ends the car's race, counted from now. 0 for none.
    finish_at: int = 0
    # P2: the pit lane and the car's own box, and the crossings after which it may go in.
    pit: PitLane | None = None
    box: Cell | None = None
    may_enter: Collection[int] = ()
    # The car is in the lane, and has yet to stop.
    owes_stop: bool = False
    skids: bool = False


def routes(start: Cell, stops: int, setting: Setting, most: int) -> list[list[Route]]:
    """The routes of each length from 0 up to `most`, or as far as any goes."""
    on_straight = start.on_track and not start.in_corner
    layers = [
        [Route(start, stops, start if on_straight else None, _EITHER, 0, 0, 0, None, 0, 0, 0, None)]
    ]
    search = _Search(start, setting)
    while len(layers) <= most and (layer := search.step(layers[-1], len(layers))):
        layers.append(layer)
    return layers


def is_over(route: Route, setting: Setting) -> bool:
    """Whether it has reached the finish or its box, and the rest of the roll is lost."""
    finished = setting.finish_at > 0 and route.crossings >= setting.finish_at
    return finished or (route.cell.lane is Lane.BOX and route.before is not None)


class _Search:
    def __init__(self, start: Cell, setting: Setting) -> None:
        self.setting, self.cars, self.debris = setting, setting.cars, setting.debris
        self.heading_for_box = start.on_track or setting.owes_stop
        self.entries = setting.pit.entries if setting.pit and setting.may_enter else ()
        self.distances: dict[tuple[Cell, bool], dict[Cell, int]] = {}
        self.littered = {cell.section for cell in setting.debris}

    def step(self, layer: Iterable[Route], length: int) -> list[Route]:
        found: dict[tuple[object, ...], Route] = {}
        for route in layer:
            if is_over(route, self.setting):
                continue
            for cell in self._onward(route):
                if cell not in self.cars and (longer := self._extend(route, cell, length)):
                    key = longer[:-2]
                    if key not in found or longer.debris < found[key].debris:
                        found[key] = longer
        return list(found.values())

    def _onward(self, route: Route) -> Iterable[Cell]:
        cell, setting = route.cell, self.setting
        if not cell.on_track:
            return self._in_the_pits(cell)
        if route.missed:
            # M5
            return [cell.ahead] if cell.ahead and cell.ahead in cell.links else ()
        if cell in self.entries and route.crossings in setting.may_enter and setting.pit:
            # P2: not by overshooting the corner that the entry lies in.
            barred = route.stops < cell.section.stops or self._waits_before(1)
            return cell.links if barred else (*cell.links, setting.pit.cells[0])
        return cell.links

    def _in_the_pits(self, cell: Cell) -> Iterable[Cell]:
        box = self.setting.box
        if box is None or not self.heading_for_box:
            return cell.links
        if cell.number == box.number:
            return [box]
        return () if self._waits_before(cell.number + 1) else cell.links

    def _waits_before(self, number: int) -> bool:
        """P1: short of a box that is taken, so that its car can get out."""
        box = self.setting.box
        return box is not None and box.number == number and box in self.cars

    def _extend(self, route: Route, cell: Cell, length: int) -> Route | None:
        (
            here,
            stops,
            first,
            shortest,
            along,
            missed,
            overshot,
            crashed_at,
            crossings,
            cornered,
            debris,
            _before,
        ) = route
        section = cell.section
        if section is not here.section:
            owed = here.section.stops - stops
            if owed > 0 and (crossings or not self.setting.from_grid):
                # M4 and M6
                missed += 1
                crashed_at = crashed_at or (cell if owed > 1 else None)
            stops, first = 0, None
        if section.stops or cell.lane > Lane.R:
            first, shortest, along = None, _EITHER, 0
            if section.stops and self.setting.skids:
                cornered = cornered or length
        elif first is None:
            first, shortest, along = cell, _EITHER, 0
        elif not (shortest := self._still_shortest(route, first, cell)):
            return None
        else:
            along += 1
        return Route(
            cell, stops, first, shortest, along, missed, overshot + missed, crashed_at,
            crossings + crosses_line(here, cell), cornered, debris + (cell in self.debris), route,
        )  # fmt: skip

    def _still_shortest(self, route: Route, first: Cell, cell: Cell) -> int:
        """M2. Any part of a shortest way is one too, so a zigzag can be dropped at once."""
        steps, kinds = route.along + 1, 0
        if route.shortest & _ROUND_CARS and self._distances(first, False)[cell] == steps:
            kinds = _ROUND_CARS
        if first.section not in self.littered:
            return kinds and _EITHER
        clear = route.cell is first or route.cell not in self.debris
        if route.shortest & _ROUND_DEBRIS and clear and self._distances(first, True)[cell] == steps:
            kinds |= _ROUND_DEBRIS
        return kinds

    def _distances(self, first: Cell, round_debris: bool) -> dict[Cell, int]:
        if (distances := self.distances.get((first, round_debris))) is None:
            distances = self.distances[first, round_debris] = {first: 0}
            queue, section, cars = [first], first.section, self.cars
            for cell in queue:
                if round_debris and cell in self.debris and cell is not first:
                    continue
                for other in cell.links:
                    if other not in distances and other.section is section and other not in cars:
                        distances[other] = distances[cell] + 1
                        queue.append(other)
        return distances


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
