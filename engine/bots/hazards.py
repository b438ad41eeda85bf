"""What a lost point of body, engine or handling costs, in turns: only the chance of going out."""

import math
from functools import cache

from engine.planning.purses import DISASTER

# The points of each part that a careful car loses on a lap of a full field, measured in our races.
_LOST_A_LAP = {"body": 0.2, "engine": 0.2, "handling": 0.2}


@cache
def danger(part: str, points: int, laps: int) -> float:
    """The chance that a car loses all of these points, times the price of going out."""
    mean = _LOST_A_LAP[part] * laps
    survives = sum(math.exp(-mean) * mean**lost / math.factorial(lost) for lost in range(points))
    return DISASTER * (1 - survives)


@cache
def price(part: str, points: int, laps: int) -> float:
    """Of losing one now."""
    return danger(part, points - 1, laps) - danger(part, points, laps)
