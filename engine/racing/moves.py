"""M8 to M10, S3, T3 and L: from a roll to the moves that a driver may make, with their costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.boards.board import Cell, Lane
from engine.racing.events import Cause, How
from engine.racing.setup import Setup
from engine.racing.state import CarState, State
from engine.routes import Route, Setting, is_over, routes
from engine.tyres import Grip

# M10: brakes pay for the first cells lost and tyres for the next. Past those the car is out.
_LOST_ON_BRAKES, _MOST_LOST = 3, 6


class MoveOption(NamedTuple):
    cell: str
    # What it costs, whatever for.
    brakes: int
    tyres: int
    overshot: int
    # The cells lost by being blocked, and those given up by braking.
    lost: int
    braked: int
    # The cells of debris on the way.
    debris: int
    spins: bool
    # Why it would put the car out, if it would.
    out: Cause | None
    finishes: bool
    route: Route

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(cell.name for cell in self.route.path)

    def __repr__(self) -> str:
        costs = (
            f"{name}={value!r}"
            for name, value in zip(self._fields[1:-1], self[1:], strict=False)
            if value
        )
        return f"MoveOption({', '.join((repr(self.cell), *costs))})"


@dataclass(frozen=True, slots=True)
class Order:
    """A move that is to be made. E5: only a gear die's gets the tyres' change and the skid."""

    how: How
    cells: int
    grip: Grip
    # Q3: in qualifying there is no braking, nothing to pay, and no pit lane.
    qualifying: bool = False

    @property
    def length(self) -> int:
        return self.cells - (self.how == "roll" and self.grip.moves_one_fewer)


def move_options(state: State, car: CarState, order: Order, setup: Setup) -> list[MoveOption]:
    """The cheapest way to each end, the furthest ends first."""
    found: dict[tuple[str, int, int], MoveOption] = {}
    for option in _Moves(state, car, order, setup).options():
        key = option.cell, option.brakes, option.overshot
        if key not in found or _harm(option) < _harm(found[key]):
            found[key] = option
    return list(found.values())


def _harm(option: MoveOption) -> tuple[bool, int, int]:
    return option.out is not None, option.tyres, option.debris


class _Moves:
    def __init__(self, state: State, car: CarState, order: Order, setup: Setup) -> None:
        self.car, self.order = car, order
        by_die = order.how == "roll"
        self.skid = order.grip.skid if by_die else 0
        self.longest = order.length + (by_die and order.grip.may_move_one_more)
        # P2: not from the grid, not to end the last lap, and not once the race is won.
        is_open = car.cell.on_track and car.box and not (state.is_won or order.qualifying)
        self.setting = Setting(
            cars={other.cell for other in state.cars if other.is_racing and other is not car},
            debris=state.debris,
            from_grid=car.crossings == 0,
            finish_at=1 if state.is_won else setup.laps + 1 - car.crossings,
            pit=setup.board.pit,
            box=car.box,
            may_enter=[n for n in (0, 1) if 0 < car.crossings + n < setup.laps] if is_open else (),
            # F1: once the race is won, a car that has the line ahead of it drives past its box.
            owes_stop=car.owes_pit_stop and (car.cell.past_line or not state.is_won),
            skids=self.skid > 0,
        )
        self.lanes = self._lanes_allowed(setup)
        self.layers = routes(car.cell, car.stops, self.setting, self.longest + self.skid)

    def options(self) -> Iterator[MoveOption]:
        order, length = self.order, self.order.length
        for cells in range(self.longest, length, -1):
            yield from self._priced(self._complete(cells, unbraked=True))
        full = self._complete(length, unbraked=True)
        # M10: from the track, a way into the pits does not save a car from being blocked.
        blocked = not any(route.cell.on_track or not self.car.cell.on_track for route in full)
        if blocked and order.how == "slipstream":
            return
        yield from self._priced(full)
        if blocked:
            yield from self._blocked(length, 0)
        may_brake = not order.qualifying and order.how != "quick_stop"
        # A slipstream of no cells is no slipstream.
        most = min(self.car.points.brakes, length - (order.how == "slipstream")) if may_brake else 0
        for braked in range(1, most + 1):
            if shorter := self._complete(length - braked, unbraked=False):
                yield from self._priced(shorter, braked)
            elif blocked:
                yield from (o for o in self._blocked(length - braked, braked) if not o.out)

    def _own_length(self, route: Route, cells: int) -> int:
        """T3: a route that enters a corner within its length goes on by the skid."""
        return cells + self.skid if 0 < route.cornered <= cells else cells

    def _complete(self, cells: int, *, unbraked: bool) -> list[Route]:
        """P3: there is no braking in the pit lane, so only a full move ends there."""
        found = [
            route
            for steps in {cells, cells + self.skid}
            if steps < len(self.layers)
            for route in self.layers[steps]
            if self._own_length(route, cells) == steps and (unbraked or route.cell.on_track)
        ]
        return self._from_the_grid(found + list(self._ended_early(cells)) if unbraked else found)

    def _ended_early(self, cells: int) -> Iterator[Route]:
        """At the flag, in the box, or behind a car in the pit lane: none of them is blocked."""
        for steps, layer in enumerate(self.layers[: cells + self.skid]):
            for route in layer:
                if route.crossings or route.cell.lane > Lane.R:
                    ends = is_over(route, self.setting) or self._is_held(route.cell, steps)
                    if ends and steps < self._own_length(route, cells):
                        yield route

    def _is_held(self, cell: Cell, steps: int) -> bool:
        following = self.layers[steps + 1] if steps + 1 < len(self.layers) else ()
        return not cell.on_track and not any(r.before and r.before.cell is cell for r in following)

    def _blocked(self, cells: int, braked: int) -> Iterator[MoveOption]:
        for steps in reversed(range(min(cells + self.skid, len(self.layers)))):
            longest = [route for route in self.layers[steps] if route.cell.on_track]
            if longest:
                for route in self._from_the_grid(longest):
                    yield self._option(route, braked, self._own_length(route, cells) - steps)
                return

    def _lanes_allowed(self, setup: Setup) -> int:
        """S3: how far across a move may end."""
        if self.car.has_moved or self.order.qualifying or not setup.rules.one_lane_change_at_start:
            return Lane.BOX
        cell: Cell | None = self.car.cell
        for _step in range(self.order.cells if self.order.how == "great_start" else 0):
            if (cell := cell and cell.ahead) in self.setting.cars:
                return 2
        return 1

    def _from_the_grid(self, found: list[Route]) -> list[Route]:
        if self.lanes == Lane.BOX:
            return found
        return [r for r in found if abs(r.cell.lane - self.car.cell.lane) <= self.lanes] or found

    def _priced(self, found: list[Route], braked: int = 0) -> Iterator[MoveOption]:
        for route in found:
            option = self._option(route, braked, 0)
            # L3: a car with no brake point to spare may not end a slipstream in a corner.
            if option.brakes <= self.car.points.brakes:
                yield option

    def _option(self, route: Route, braked: int, lost: int) -> MoveOption:
        order, points, overshot = self.order, self.car.points, route.overshot
        # E7: being held up is free after a quick stop.
        charged = 0 if order.qualifying or order.how == "quick_stop" else lost
        brakes = braked + min(charged, _LOST_ON_BRAKES)
        brakes += order.how == "slipstream" and route.cell.in_corner
        tyres = max(charged - _LOST_ON_BRAKES, 0)
        out: Cause | None = "crash" if route.crashed_at else None
        if charged and (charged > _MOST_LOST or brakes > points.brakes or tyres > points.tyres):
            out = out or "blocked"
        if not order.qualifying:
            tyres += overshot * order.grip.factor
        if tyres > points.tyres and overshot != 1:
            out = out or "overshoot"
        finishes = not out and route.crossings >= self.setting.finish_at
        spins = not (out or finishes) and tyres >= max(points.tyres, 1)
        return MoveOption(
            route.cell.name, brakes, min(tyres, points.tyres), overshot, lost, braked, route.debris,
            spins, out, finishes, route,
        )  # fmt: skip
