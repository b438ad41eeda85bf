"""M1 to M7: the ways on from where a car has got to, by one more cell."""

from collections.abc import Collection, Iterable, Set
from functools import lru_cache
from typing import NamedTuple

from engine.boards.board import Cell, Lane, crosses_line

# M2: which of the two kinds of shortest way a route on a straight still is.
_ROUND_CARS, _ROUND_DEBRIS = 1, 2
_EITHER = _ROUND_CARS | _ROUND_DEBRIS
_Distances = dict[Cell, int]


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


class Setting(NamedTuple):
    """What a move has to reckon with."""

    cars: Set[Cell] = frozenset()
    debris: Set[Cell] = frozenset()
    # S4: no stops are owed until the line has been crossed.
    from_grid: bool = False
    # M7: the crossing that ends the car's race, counted from now. 0 for none.
    finish_at: int = 0
    # P2: the car's own box, and the crossings after which it may go into the pit lane.
    box: Cell | None = None
    may_enter: range | tuple[int, ...] = ()
    # The car is in the lane, and has yet to stop.
    owes_stop: bool = False
    skids: bool = False


def standing(start: Cell, stops: int) -> Route:
    """The route of no cells."""
    first = start if start.on_track and not start.in_corner else None
    return Route(start, stops, first, _EITHER, 0, 0, 0, None, 0, 0, 0, None)


def is_over(route: Route, setting: Setting) -> bool:
    """Whether it has reached the finish or its box, and the rest of the roll is lost."""
    if 0 < setting.finish_at <= route.crossings:
        return True
    return not route.cell.on_track and route.cell.lane is Lane.BOX and route.before is not None


class Search:
    """The steps of one move. `step` is the engine's inner loop, so it calls as little as it can."""

    def __init__(self, start: Cell, setting: Setting) -> None:
        self.setting = setting
        self.heading_for_box = start.on_track or setting.owes_stop
        self.ways: dict[Cell, tuple[_Distances, _Distances]] = {}

    def step(self, layer: Iterable[Route], length: int) -> Collection[Route]:
        """The routes of this length, from those that are a cell shorter."""
        cars, litter = self.setting.cars, self.setting.debris
        cornering = length if self.setting.skids else 0
        found: dict[tuple[object, ...], Route] = {}
        for route in layer:
            here, stops, first, _, along, missed, overshot, crash, laps, cornered, debris, _ = route
            is_plain = here.on_track and not (missed or laps or here.turn_off)
            for cell in here.links if is_plain else self._onward(route):
                if cell in cars:
                    continue
                key: tuple[object, ...]
                if cell.section is not here.section or not (here.on_track and cell.on_track):
                    key = self._entering(route, cell, cornering)
                elif first is None:
                    key = (
                        cell, stops, None, _EITHER, 0, missed, overshot + missed, crash, laps,
                        cornered or cornering,
                    )  # fmt: skip
                elif shortest := self._still_shortest(route, first, cell):
                    key = (
                        cell, stops, first, shortest, along + 1, missed, overshot + missed, crash,
                        laps + (cell.past_line > here.past_line), cornered,
                    )  # fmt: skip
                else:
                    continue
                crossed = debris + (cell in litter)
                if (rival := found.get(key)) is None or crossed < rival.debris:
                    found[key] = tuple.__new__(Route, key + (crossed, route))  # noqa: RUF005
        return found.values()

    def _onward(self, route: Route) -> Iterable[Cell]:
        cell, setting = route.cell, self.setting
        if is_over(route, setting):
            return ()
        if not cell.on_track:
            return self._in_the_pits(cell)
        if route.missed:
            # M5
            return [cell.ahead] if cell.ahead and cell.ahead in cell.links else ()
        if cell.turn_off and route.crossings in setting.may_enter:
            # P2: not by overshooting the corner that the entry lies in.
            barred = route.stops < cell.section.stops or self._waits_before(1)
            return cell.links if barred else (*cell.links, cell.turn_off)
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
        return box is not None and box.number == number and box in self.setting.cars

    def _entering(self, route: Route, cell: Cell, cornering: int) -> tuple[object, ...]:
        """A step into another section, or to, along or from the pit lane."""
        here, stops, _, _, _, missed, overshot, crash, crossings, cornered, _, _ = route
        if cell.section is not here.section:
            owed = here.section.stops - stops
            if owed > 0 and (crossings or not self.setting.from_grid):
                # M4 and M6
                missed += 1
                crash = crash or (cell if owed > 1 else None)
            stops = 0
        first = cell if cell.on_track and not cell.in_corner else None
        return (
            cell, stops, first, _EITHER, 0, missed, overshot + missed, crash,
            crossings + crosses_line(here, cell), cornered or (cornering if cell.in_corner else 0),
        )  # fmt: skip

    def _still_shortest(self, route: Route, first: Cell, cell: Cell) -> int:
        """M2. Any part of a shortest way is one too, so a zigzag can be dropped at once."""
        round_cars, round_debris = self.ways.get(first) or self._ways_from(first)
        steps = route.along + 1
        if round_debris is round_cars:
            return _EITHER if round_cars[cell] == steps else 0
        kinds = _ROUND_CARS if round_cars[cell] == steps else 0
        is_clear = route.cell is first or route.cell not in self.setting.debris
        if is_clear and round_debris.get(cell) == steps:
            kinds |= _ROUND_DEBRIS
        return kinds & route.shortest

    def _ways_from(self, first: Cell) -> tuple[_Distances, _Distances]:
        ahead = _ahead_of(first)
        cars, debris = ahead.intersection(self.setting.cars), ahead & self.setting.debris
        round_cars = _distances(first, cars, frozenset())
        ways = round_cars, _distances(first, cars, debris) if debris else round_cars
        self.ways[first] = ways
        return ways


@lru_cache(maxsize=1024)
def _ahead_of(first: Cell) -> frozenset[Cell]:
    """The cells of its straight that it leads to."""
    return frozenset(_distances(first, frozenset(), frozenset())) - {first}


@lru_cache(maxsize=2048)
def _distances(first: Cell, cars: frozenset[Cell], debris: frozenset[Cell]) -> _Distances:
    """Along a straight and round the cars. A way may end on debris, but not go on from it."""
    distances, queue, section = {first: 0}, [first], first.section
    for cell in queue:
        if cell not in debris:
            steps = distances[cell] + 1
            for other in cell.links:
                if other not in distances and other.section is section and other not in cars:
                    distances[other] = steps
                    queue.append(other)
    return distances
