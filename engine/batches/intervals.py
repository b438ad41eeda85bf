"""Estimates with 95% intervals. The race is the unit: its cars are never taken as independent."""

import math
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple, TypeVar

from engine.batches.tallies import Tally

K = TypeVar("K")
# With fewer, a mean is too far from normal for these intervals.
FEWEST_RACES = 30
_Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def wilson(rate: float, trials: float) -> Estimate:
    pull = _Z**2 / trials
    middle = (rate + pull / 2) / (1 + pull)
    half = _Z * math.sqrt(rate * (1 - rate) / trials + pull / (4 * trials)) / (1 + pull)
    return Estimate(rate, max(min(middle - half, rate), 0), min(max(middle + half, rate), 1))


def share(tally: Tally, name: str, part: str) -> Estimate:
    """Return a share with Wilson's interval, widened where a race's cars go together."""
    key, trials = f"{name} {part}", tally[f"{name} of"]
    rate = tally[key] / trials
    spread = (
        tally[f"{key} squared"]
        - 2 * rate * tally[f"{key} by of"]
        + rate**2 * tally[f"{name} of squared"]
    )
    design_effect = spread / (trials * rate * (1 - rate)) if 0 < rate < 1 else 1
    return wilson(rate, trials / max(design_effect, 1))


def weighted_score(tally: Tally, name: str, weights: Mapping[int, float]) -> Estimate:
    """Return the mean, over races, of a weighted sum of scores."""
    races = tally[f"{name} races"]
    mean = sum(weight * tally[f"{name} {key}"] for key, weight in weights.items()) / races
    squares = sum(
        weights[one] * weights[other] * tally[f"{name} {one} by {other}"]
        for one, other in product(weights, repeat=2)
    )
    variance = max(squares - races * mean**2, 0) / (races - 1)
    # Student's t, by the first term of its series.
    t = _Z + (_Z**3 + _Z) / (4 * (races - 1))
    half = t * math.sqrt(variance / races)
    return Estimate(mean, mean - half, mean + half)


def clear_best(estimates: Mapping[K, Estimate]) -> K | None:
    """Return the key whose interval lies wholly above every other's, if there is one."""
    bar = max((each.low for each in estimates.values()), default=0)
    left = [key for key, each in estimates.items() if each.high >= bar]
    return left[0] if len(left) == 1 < len(estimates) else None
