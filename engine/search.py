"""M1 to M7 and P1 to P3: every way that a car can go among the others, one cell at a time."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from engine.boards.board import Cell, Lane
from engine.steps import EITHER, ROUND_CARS, ROUND_DEBRIS, ClearRoad, Layer, MoveSoFar, Trail, atlas
from engine.straights import Ways, ways_round

__all__ = ["Layer", "Search", "Setting", "Trail", "cells_of"]

_NEVER = 10**6


class Setting(NamedTuple):
    """What a move has to reckon with."""

    cars: Set[Cell] = frozenset()
    debris: Set[Cell] = frozenset()
    # S4: no stops are owed until the line has been crossed.
    from_grid: bool = False
    # M7: the crossing that ends the car's race, counted from now.
    finish_at: int = _NEVER
    # P2: the car's own box, and the crossings after which it may go into the pit lane.
    box: Cell | None = None
    may_enter: Sequence[int] = ()
    # The car is in the lane, and has yet to stop.
    owes_stop: bool = False
    skids: bool = False


def cells_of(trail: Trail) -> list[Cell]:
    """Return the cells entered, without the one that it starts on."""
    cells = []
    while trail[2]:
        cells.append(trail[1])
        trail = trail[2]
    cells.reverse()
    return cells


class Search:
    """A move's routes. `layers` has those of each length up to `most`, or as far as any goes."""

    def __init__(self, start: Cell, stops: int, setting: Setting, most: int) -> None:
        self._setting, self._most, self._atlas = setting, most, atlas()
        self._heading_for_box = start.on_track or setting.owes_stop
        self._ways: dict[Cell, Ways | None] = {}
        # The routes short of `most` that have finished or are in the pits, with their lengths.
        self.may_end: list[tuple[int, MoveSoFar]] = []
        road = self._atlas.standing(start, stops, from_grid=setting.from_grid, skids=setting.skids)
        self.layers = self._while_clear(road)
        self._clear_layers = len(self.layers)
        if self._clear_layers <= most:
            self._spread()

    def ends_early(self, steps: int, route: MoveSoFar) -> bool:
        """Say whether a move ends here: at the flag, in the box, or behind a car in the pits."""
        if self._is_over(route, steps):
            return True
        if steps + 1 < len(self.layers):
            for _debris, _cell, before in self.layers[steps + 1].values():
                if before and before[1] is route.cell:
                    return False
        return True

    def _while_clear(self, road: ClearRoad) -> list[Layer]:
        layers, obstacles = [road.layer], {*self._setting.cars, *self._setting.debris}
        for _step in range(self._most):
            road = road.further or self._atlas.further(road)
            if not (road.cells and obstacles.isdisjoint(road.cells)):
                break
            layers.append(road.layer)
        return layers

    def _spread(self) -> None:
        """Add the remaining layers. This inner loop calls nothing for the usual step."""
        cars, litter, finish_at = self._setting.cars, self._setting.debris, self._setting.finish_at
        layer, first, ways = self.layers[-1], None, None
        for steps in range(len(self.layers) - 1, self._most):
            found: dict[MoveSoFar, Trail] = {}
            for route, trail in layer.items():
                if route.first is not first:
                    first = route.first
                    ways = first and self._ways_from(first, steps)
                onward: Sequence[MoveSoFar] | None = route.direct
                if ways:
                    onward = self._round_obstacles(route, ways)
                elif onward is None:
                    onward = self._atlas.direct(route)
                if route.at_pits or route.crossings >= finish_at:
                    onward = self._at_pits_or_flag(route, steps, onward)
                for longer in onward:
                    # M1
                    if (cell := longer.cell) not in cars:
                        debris = trail[0] + 1 if cell in litter else trail[0]
                        if longer not in found or debris < found[longer][0]:
                            found[longer] = debris, cell, trail
            if not found:
                return
            self.layers.append(layer := found)

    def _ways_from(self, first: Cell, steps: int) -> Ways | None:
        if first not in self._ways:
            # Routes from this cell begin now, unless they came along the clear road.
            most = self._most - steps if steps >= self._clear_layers else self._most
            self._ways[first] = ways_round(first, self._setting.cars, self._setting.debris, most)
        return self._ways[first]

    def _round_obstacles(self, route: MoveSoFar, ways: Ways) -> list[MoveSoFar]:
        """M2: return the steps on a shortest way round. Its parts are shortest ways too."""
        round_cars, round_debris = ways
        onward = []
        for longer in route.onward or self._atlas.onward(route):
            cell, along = longer.cell, longer.along
            kinds = EITHER if not along or round_cars.get(cell) == along else 0
            if round_debris and along:
                # It may be a shortest way round the cars, or round the debris too, but not a mix.
                is_clear = along == 1 or route.cell not in self._setting.debris
                round_both = ROUND_DEBRIS if is_clear and round_debris.get(cell) == along else 0
                kinds = (kinds & ROUND_CARS | round_both) & route.shortest
            if kinds:
                onward.append(longer if kinds == EITHER else self._atlas.step(route, cell, kinds))
        return onward

    def _is_over(self, route: MoveSoFar, steps: int) -> bool:
        has_finished = route.crossings >= self._setting.finish_at
        return has_finished or (steps > 0 and route.cell.lane is Lane.BOX)

    def _at_pits_or_flag(
        self, route: MoveSoFar, steps: int, by_arrows: Sequence[MoveSoFar]
    ) -> Sequence[MoveSoFar]:
        cell, setting = route.cell, self._setting
        if not cell.on_track or route.crossings >= setting.finish_at:
            self.may_end.append((steps, route))
            return () if self._is_over(route, steps) else self._in_the_pits(route, by_arrows)
        if cell.turn_off and route.crossings in setting.may_enter and not route.missed:
            # P2: not by overshooting the corner that the entry lies in.
            barred = route.stops < cell.section.stops or self._waits_before(1)
            return by_arrows if barred else (*by_arrows, self._atlas.step(route, cell.turn_off))
        return by_arrows

    def _in_the_pits(self, route: MoveSoFar, by_arrows: Sequence[MoveSoFar]) -> Sequence[MoveSoFar]:
        box = self._setting.box
        if box is None or not self._heading_for_box:
            return by_arrows
        if route.cell.number == box.number:
            return [self._atlas.step(route, box)]
        return () if self._waits_before(route.cell.number + 1) else by_arrows

    def _waits_before(self, number: int) -> bool:
        """P1: say whether to wait short of a box that is taken, so that its car can get out."""
        box = self._setting.box
        return box is not None and box.number == number and box in self._setting.cars
