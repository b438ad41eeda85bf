"""What other cars may do to a roll. A set of cells is an integer, with a bit for each cell."""

from collections.abc import Sequence
from functools import lru_cache

from engine.boards.board import Board, Cell
from engine.planning.wear_budget import DISASTER
from engine.racing.state import CarState
from engine.search import Layer, Search, Setting, cells_of
from engine.tyres import Grip

# In turns: a brake or tyre point that traffic takes, and a spin.
_POINT, _SPIN = 0.35, 2.5
_CRASH = 99
# For each length that a move can have, the fewest cells that it overshoots by.
Overshoots = Sequence[int]


class Road:
    """The ways that a long roll can take on an empty track, to tell at a glance if any is open."""

    def __init__(self, board: Board) -> None:
        self.bit = {cell: 1 << number for number, cell in enumerate(board.cells.values())}
        self._ways: dict[tuple[Cell, int, int], list[set[int]]] = {}

    def is_open(self, start: Cell, stops: int, cells: int, cars: int) -> bool:
        if (needed := self._ways.get((start, stops, cells))) is None:
            needed = self._ways[start, stops, cells] = self._trace(start, stops, cells)
        for ways in needed:
            for way in ways:
                if not way & cars:
                    break
            else:
                return False
        return True

    def _trace(self, start: Cell, stops: int, cells: int) -> list[set[int]]:
        """Return the best ways of the whole length, and of the longest with no overshoot."""
        layers = Search(start, stops, Setting(), cells).layers
        least = _overshoots(layers)
        room = max(steps for steps, over in enumerate(least) if not over)
        return [
            {
                sum(map(self.bit.__getitem__, cells_of(trail)))
                for route, trail in layers[steps].items()
                if route.overshot <= least[steps]
            }
            for steps in {room, len(layers) - 1}
        ]


road_of = lru_cache(maxsize=8)(Road)


def hindrance(
    car: CarState, stops: int, brakes: int, grip: Grip, faces: Sequence[int], setting: Setting
) -> float:
    """Return how many turns worse a die's rolls are among these cars than on an empty track."""
    most = faces[-1] + grip.skid
    among = _overshoots(Search(car.cell, stops, setting, most).layers)
    alone = _alone(car.cell, stops, most)
    budget, extra = _WearBudget(brakes, car.points.tyres, grip.factor), 0.0
    for face in reversed(faces):
        if not (hindered := budget.price(among, face + grip.skid)):
            break
        extra += max(hindered - budget.price(alone, face + grip.skid), 0)
    return extra / len(faces)


class _WearBudget:
    def __init__(self, brakes: int, tyres: int, factor: int) -> None:
        self.brakes, self.tyres, self.factor = brakes, tyres, factor

    def price(self, least: Overshoots, cells: int) -> float:
        """M8 to M10: return the price of the cheapest way to use up a roll."""
        lost = max(cells + 1 - len(least), 0)
        if lost > self.brakes:
            on_tyres = lost - 3
            if self.brakes < 3 or not 0 <= on_tyres <= min(3, self.tyres):
                return DISASTER
            return _POINT * lost + self._paying(least[-1], self.tyres - on_tyres)
        best: float = DISASTER
        for braked in range(lost, min(self.brakes, cells) + 1):
            over = least[cells - braked]
            best = min(best, _POINT * braked + self._paying(over, self.tyres))
            if not over:
                break
        return best

    def _paying(self, over: int, tyres: int) -> float:
        if over * self.factor < max(tyres, 1):
            return _POINT * over
        return _SPIN if over == 1 or over * self.factor == tyres else DISASTER


def _overshoots(layers: Sequence[Layer]) -> Overshoots:
    found = []
    for layer in layers:
        least = _CRASH
        for route in layer:
            if route.overshot < least and not route.crashed_at and not (least := route.overshot):
                break
        found.append(least)
    return found


@lru_cache(maxsize=8192)
def _alone(start: Cell, stops: int, most: int) -> Overshoots:
    return _overshoots(Search(start, stops, Setting(), most).layers)
