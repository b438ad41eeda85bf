"""Every way that a car can go. `steps` has the rules, and this remembers what they gave.

The routes of one length follow from those a cell shorter, and from what stands within that many
steps of the start. So the layers of routes form a tree, which moves from the same cell share.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from engine.boards.board import Board, Cell
from engine.steps import Route, Search, Setting, is_over, standing
from engine.words import Refusal
from engine.words import gettext_noop as _

__all__ = ["End", "Layer", "Route", "Setting", "is_over", "reachable", "routes"]

# In routes, of about 250 bytes each with their share of a layer.
MOST_REMEMBERED = 150_000


class Layer(list[Route]):
    """The routes of one length. Moves share it, so it is never changed."""

    __slots__ = ("at_pits", "crossings", "following", "met_line_or_pits")

    def __init__(self, found: Iterable[Route], before: "Layer | None") -> None:
        super().__init__(found)
        # The most of any route, and whether any is in the pits or could turn into them.
        self.crossings, self.at_pits = 0, False
        for route in self:
            if route.crossings > self.crossings:
                self.crossings = route.crossings
            if route.cell.turn_off or not route.cell.on_track:
                self.at_pits = True
        # By this length, or a shorter one.
        self.met_line_or_pits: bool = (
            self.at_pits or self.crossings > 0 or (before is not None and before.met_line_or_pits)
        )
        self.following: dict[Hashable, Layer] = {}


class _Memory:
    """When it is full it starts afresh. Threads that race only work a layer out twice."""

    def __init__(self) -> None:
        self.trees: dict[tuple[Cell, int, bool, bool], Layer] = {}
        self.rings: dict[Cell, list[int]] = {}
        self.size = 0

    def grow(self, by: int) -> None:
        self.size += by
        if self.size > MOST_REMEMBERED:
            self.trees, self.rings, self.size = {}, {}, 0

    def tree(self, start: Cell, stops: int, setting: Setting) -> Layer:
        key = start, stops, setting.from_grid, setting.skids
        if (root := self.trees.get(key)) is None:
            root = self.trees[key] = Layer([standing(start, stops)], None)
            self.grow(1)
        return root

    def rings_round(self, start: Cell, most: int) -> list[int]:
        if len(rings := self.rings.get(start, [])) < most:
            rings = self.rings[start] = _rings(start, most + most // 2)
            self.grow(len(rings))
        return rings


_memory = _Memory()


def routes(start: Cell, stops: int, setting: Setting, most: int) -> list[Layer]:
    """The routes of each length from 0 up to `most`, or as far as any goes."""
    cars = debris = 0
    for cell in setting.cars:
        cars |= cell.bit
    for cell in setting.debris:
        debris |= cell.bit
    obstacles, search = cars | debris, None
    layer = _memory.tree(start, stops, setting)
    layers = [layer]
    for ring in _memory.rings_round(start, most)[:most]:
        key: Hashable = (ring & cars, ring & debris) if ring & obstacles else None
        if layer.at_pits or layer.crossings:
            key = key, _at_line_or_pits(layer, setting)
        if (following := layer.following.get(key)) is None:
            search = search or Search(start, setting)
            following = layer.following[key] = Layer(search.step(layer, len(layers)), layer)
            _memory.grow(len(following) + 1)
        if not (layer := following):
            break
        layers.append(layer)
    return layers


def _at_line_or_pits(layer: Layer, setting: Setting) -> Hashable:
    """What else the next step depends on there."""
    finish_at = setting.finish_at if setting.finish_at <= layer.crossings else 0
    if not layer.at_pits:
        return finish_at
    return finish_at, setting.may_enter, setting.box, setting.box in setting.cars, setting.owes_stop


def _rings(start: Cell, most: int) -> list[int]:
    """The bits of the cells that each step first brings within reach, on an empty track."""
    rings, seen, front = [], set[Cell](), [start]
    for _step in range(most):
        reached = {other for cell in front for other in (*cell.links, cell.turn_off) if other}
        front = list(reached - seen)
        seen |= reached
        rings.append(sum(cell.bit for cell in front))
    return rings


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
