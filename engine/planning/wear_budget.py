"""What a car has to spend, and so what braking, dropping gears and overshooting cost it.

Every array has the budget's own axes last. Gear 0 is a car that has spun, and must roll in 1st.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.planning.rows import GEARS, NEVER, Values, faces

# In turns, beyond the rest of the race. No risk that a die can pose is worth taking at this price.
DISASTER = 50
# The most that is planned with. More than these is seldom needed between two stops.
TYRES, BRAKES, GEARBOX = 8, 3, 2


class WearBudget(Protocol):
    @property
    def shape(self) -> tuple[int, ...]: ...

    def overshoot(self, turns: Values, cells: int) -> Values:
        """Return the turns by gear before an overshoot is paid for, given those after."""

    def settle(self, by_face: Values, moves: Values, best: float) -> Values:
        """Return the worth of each face, once the driver has braked if that helps."""

    def shift(self, by_gear: Values, *, free: bool) -> Values:
        """Return the turns for each gear that the car is in, given those for each rolled in."""


@dataclass(frozen=True)
class Timed:
    """Q3 and Q4: a lap's budget. Nothing wears, and each cell overshot adds to the total."""

    factor: int
    most_dropped: int
    shape: tuple[int, ...] = ()

    def overshoot(self, turns: Values, cells: int) -> Values:
        return turns + cells * self.factor

    def settle(self, by_face: Values, moves: Values, best: float) -> Values:
        return by_face

    def shift(self, by_gear: Values, *, free: bool) -> Values:
        each = by_gear.tolist()
        reach = [each[max(gear - 1 - self.most_dropped, 0) : gear + 1] for gear in range(GEARS + 1)]
        return np.array(list(map(min, reach)))


class Wearing:
    """A race's budget, by the cells that the tyres can pay for, the brakes and the gearbox."""

    shape = (TYRES + 1, BRAKES + 1, GEARBOX + 1)

    def overshoot(self, turns: Values, cells: int) -> Values:
        """M8: pay for the cells in tyre points. Paying the last one spins the car."""
        paid = np.full_like(turns, NEVER)
        if cells <= TYRES:
            paid[:, cells + 1 :] = turns[:, 1 : TYRES + 1 - cells]
            paid[:, cells] = turns[0, 0]
        if cells == 1:
            paid[:, 0] = turns[0, 0]
        return paid

    def settle(self, by_face: Values, moves: Values, best: float) -> Values:
        """M9: let each face be shortened by braking, where that helps."""
        for cells in range(1, BRAKES + 1):
            able = by_face[:, :, cells:]
            np.minimum(able, moves.take(faces(-cells), axis=0)[:, :, :-cells], out=able)
        return np.minimum(by_face, best + DISASTER)

    def shift(self, by_gear: Values, *, free: bool) -> Values:
        """G3: take the best gear, without the drop of four, which costs the engine."""
        turns = np.empty((GEARS + 1, *self.shape), by_gear.dtype)
        turns[0], turns[1:] = by_gear[0], by_gear
        for gears, chosen in ((turns[1:-1], by_gear[1:]), (turns[2:], by_gear[:-1])):
            np.minimum(gears, chosen, out=gears)
        if free:
            return np.minimum.accumulate(turns, axis=0)
        two, three = turns[3:, :, :, 1:], turns[4:, :, 1:, 1:]
        np.minimum(two, by_gear[:-2, :, :, :-1], out=two)
        np.minimum(three, by_gear[:-3, :, :-1, :-1], out=three)
        return turns
