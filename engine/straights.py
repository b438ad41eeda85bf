"""M2: the shortest ways along a straight, round the cars and round the debris."""

from collections.abc import Mapping, Set
from functools import lru_cache
from typing import NamedTuple

from engine.boards.board import Cell

Distances = Mapping[Cell, int]
_NOTHING: frozenset[Cell] = frozenset()


class Ways(NamedTuple):
    round_cars: Distances
    # Round both, if any debris is in the way.
    round_debris: Distances | None


def clear_ways(first: Cell) -> Distances:
    return _distances(first, _NOTHING, _NOTHING)


def ways_round(first: Cell, cars: Set[Cell], debris: Set[Cell], most: int) -> Ways | None:
    """Return the shortest ways for up to `most` steps, or None if nothing is in the way."""
    near = _short_of(first, most)
    if near.isdisjoint(cars) and near.isdisjoint(debris):
        return None
    in_the_way, litter = near.intersection(cars), near.intersection(debris)
    round_debris = _distances(first, in_the_way, litter) if litter else None
    return Ways(_distances(first, in_the_way, _NOTHING), round_debris)


@lru_cache(maxsize=4096)
def _short_of(first: Cell, most: int) -> frozenset[Cell]:
    """Return the cells that a way of so many steps could pass over."""
    return frozenset([cell for cell, steps in clear_ways(first).items() if 0 < steps < most])


@lru_cache(maxsize=2048)
def _distances(first: Cell, cars: frozenset[Cell], debris: frozenset[Cell]) -> Distances:
    """Return the fewest steps to each cell. A way may end on debris, but not go on from it."""
    distances, queue, section = {first: 0}, [first], first.section
    for cell in queue:
        if cell not in debris:
            steps = distances[cell] + 1
            for other in cell.links:
                if other not in distances and other.section is section and other not in cars:
                    distances[other] = steps
                    queue.append(other)
    return distances
