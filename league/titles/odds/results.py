"""Each round's result as arrays, and which results are dropped."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from league.scoring.rows import Kind
from league.scoring.rules import Block, Rules
from league.titles.odds.cars import Cars, side_by_side
from league.titles.odds.endings import Counts, Flags, Floats

# By kind. Every round has a race, if only of spare slots.
RoundCars = Mapping[Kind, Cars]


def kept(cars: Cars, rules: Rules) -> Flags:
    if not rules.best_cars or cars.points.shape[2] <= rules.best_cars:
        return np.ones((1, *cars.points.shape[1:]), bool)
    return np.lexsort((cars.place, -cars.points)).argsort() < rules.best_cars


def _over_cars(join: np.ufunc, arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Reduce over cars slot by slot, since NumPy is slow to reduce a last axis of one or two."""
    return reduce(join, (a[:, :, n : n + 1] for a in arrays for n in range(a.shape[2])))


def _lowest(points: Floats, count: int) -> list[Floats]:
    """Return the `count` lowest of the last axis, in order. For a few, one pass beats a sort."""
    if count > 4:
        return list(np.sort(points).transpose(2, 0, 1)[:count])
    lowest = [np.full(points.shape[:2], np.inf, order="F") for _ in range(count)]
    for result in points.transpose(2, 0, 1):
        for index in reversed(range(count)):
            entering = np.maximum(lowest[index - 1], result) if index else result
            np.minimum(lowest[index], entering, out=lowest[index])
    return lowest


class Results(NamedTuple):
    """Every round's results, as arrays of endings by competitors by rounds."""

    numbers: Counts
    points: Floats
    started: Flags
    # A disqualification that keeps the round from being dropped.
    protected: Flags

    @classmethod
    def of(cls, rounds: Mapping[int, RoundCars], protected: Flags, rules: Rules) -> "Results":
        def best(points: Floats) -> Floats:
            too_many = rules.best_cars and points.shape[2] > rules.best_cars
            return np.sort(points)[:, :, -(rules.best_cars or 0) :] if too_many else points

        heats = [own.values() for own in rounds.values()]
        points = [_over_cars(np.add, [best(cars.points) for cars in own]) for own in heats]
        started = [_over_cars(np.logical_or, [cars.started for cars in own]) for own in heats]
        return cls(np.array(list(rounds)), side_by_side(points), side_by_side(started), protected)

    def totals(self, rules: Rules) -> tuple[Floats, Counts]:
        """Return the sum and the number of the results that count. Equal results need no order."""
        total, count = self.points.sum(axis=2), self._taken(rules).sum(axis=2)
        for droppable, excess in self._pools(rules):
            candidates = np.where(droppable, self.points, np.inf)
            for turn, lowest in enumerate(_lowest(candidates, excess.max())):
                dropped = (turn < excess[:, :, 0]) & np.isfinite(lowest)
                total, count = total - np.where(dropped, lowest, 0), count - dropped
        return total, count

    def counted(self, places: Floats, rules: Rules) -> Flags:
        """Flag the results that count. The lowest goes, then the worse place, then the later."""
        counted = self._taken(rules)
        for droppable, excess in self._pools(rules):
            keys = -self.numbers, -places, np.where(droppable, self.points, np.inf)
            turn = np.lexsort(np.broadcast_arrays(*keys)).argsort()
            counted = counted & ~(droppable & (turn < excess))
        return counted

    def _taken(self, rules: Rules) -> Flags:
        return self.started if rules.rank_by == "average" else np.ones_like(self.started[:1])

    def _pools(self, rules: Rules) -> Iterator[tuple[Flags, Counts]]:
        """Yield each set of results that may be dropped, and how many of them must go."""
        taken, best = self._taken(rules), rules.best_results
        blocks: Sequence[Block] = best if isinstance(best, tuple) else ()
        if isinstance(best, int):
            blocks = [Block(1, self.numbers.max(), best)]
        for block in blocks:
            inside = taken & (block.first <= self.numbers) & (self.numbers <= block.last)
            yield inside & ~self.protected, inside.sum(axis=2, keepdims=True) - block.best
        if rules.drop_worst:
            spare = taken.sum(axis=2, keepdims=True) - 1
            yield taken & ~self.protected, np.minimum(rules.drop_worst, spare)
