"""A move in mid-air is a row: its gear, and the cells that it has left to go."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.dice import GEAR_DICE

Values = NDArray[np.floating]
Indexes = NDArray[np.intp]

# Stands for "cannot be done". Infinity would turn into NaN when weighed by a chance of 0.
NEVER = 1e18
GEARS = len(GEAR_DICE)
# T2: the soft tyres' extra cell, and the longest skid.
_BEYOND_THE_DIE = 1 + 3
_ROWS = [
    (gear, left) for gear, die in GEAR_DICE.items() for left in range(die[-1] + _BEYOND_THE_DIE + 1)
]
_NUMBERS = {row: number for number, row in enumerate(_ROWS)}
# One more row, which is always NEVER, stands for every move that is not in the list.
NO_ROW = len(_ROWS)
LONGEST = _ROWS[-1][1]
GEAR = np.array([gear for gear, _left in _ROWS] + [1])
LEFT = np.array([left for _gear, left in _ROWS] + [LONGEST + 1])
ENDING = np.flatnonzero(LEFT == 0)

_FACES = [(gear, face) for gear, die in GEAR_DICE.items() for face in sorted(set(die))]
ODDS = np.array(
    [
        [(gear == each) * list(die).count(face) / len(die) for gear, face in _FACES]
        for each, die in GEAR_DICE.items()
    ]
)


def row(gear: int, left: int) -> int:
    return _NUMBERS.get((gear, left), NO_ROW)


@cache
def after(steps: int) -> Indexes:
    """Return, for each row, the row that it is so many steps later."""
    return np.array([row(gear, left - steps) for gear, left in _ROWS] + [NO_ROW])


@cache
def faces(change: int = 0) -> Indexes:
    """Return, for each column of `ODDS`, the row of that roll, made longer or shorter."""
    return np.array([row(gear, face + change) for gear, face in _FACES])
