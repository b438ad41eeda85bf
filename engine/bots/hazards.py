"""What a lost point of body, engine or handling costs, in turns: only the chance of going out."""

import math
from functools import lru_cache

from engine.boards.board import Board
from engine.bots.harshness import harshness
from engine.planning.racing import plan_for
from engine.rules import Damage
from engine.tyres import Grip

FRAGILE = ("body", "engine", "handling")
# In turns. To spare the engine costs the most speed, so to fear for it more would lose races.
_GOING_OUT = {"body": 27, "engine": 17, "handling": 27}
# A last point is guarded more closely than the sums alone would have it.
_LAST_POINT = 2
# About what a careful car loses of each part on a lap of a full field, at a usual pace in cells a
# turn. A faster circuit has more top rolls, and more cars in 5th and 6th to suffer from each.
_LOST_A_LAP, _USUAL_PACE = 0.22, 9.3


class Hazards:
    def __init__(self, board: Board, damage: Damage) -> None:
        length = sum(len(section.lanes[1]) for section in board.sections)
        pace = length / max(plan_for(board, Grip(1)).lap, 1)
        strain = min(max(pace / _USUAL_PACE, 1) ** 3, 4)
        # Each engine point that anyone loses leaves debris.
        factors = {"body": 1, "engine": strain, "handling": (1 + strain) / 2}
        harsh = harshness(damage, wet=False)
        self._lost = {part: _LOST_A_LAP * factors[part] * harsh[part] for part in FRAGILE}
        self._prices: dict[tuple[str, int, int], float] = {}

    def danger(self, part: str, points: int, laps: int) -> float:
        """Return the chance of losing all of these points, times the price of going out."""
        mean = self._lost[part] * laps
        survives = sum(math.exp(-mean) * mean**n / math.factorial(n) for n in range(points))
        return _GOING_OUT[part] * (1 - survives)

    def price(self, part: str, points: int, laps: int) -> float:
        """Return the price, in turns, of losing one point of this part now."""
        if (price := self._prices.get((part, points, laps))) is None:
            price = self.danger(part, points - 1, laps) - self.danger(part, points, laps)
            price = self._prices[part, points, laps] = price * (_LAST_POINT if points == 1 else 1)
        return price


hazards_of = lru_cache(maxsize=8)(Hazards)
