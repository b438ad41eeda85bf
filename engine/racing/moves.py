"""M8 to M10, S3, T3 and L: from a roll to the moves that a driver may make, with their costs."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from engine.boards.board import Cell
from engine.racing.events import Cause, How
from engine.racing.setup import Setup
from engine.racing.state import RACING, CarState, State
from engine.search import Search, Setting, Trail, cells_of
from engine.steps import MoveSoFar
from engine.tyres import Grip

# M10: brakes pay for the first cells lost and tyres for the next. Past those the car is out.
_LOST_ON_BRAKES, _MOST_LOST = 3, 6
# Twice as quick as calling a named tuple, and a move has some twenty options.
_build = tuple.__new__
_Ways = Collection[tuple[MoveSoFar, Trail]]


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
    trail: Trail
    route: MoveSoFar

    @property
    def path(self) -> tuple[str, ...]:
        return tuple([cell.name for cell in cells_of(self.trail)])

    @property
    def goes_anywhere(self) -> bool:
        return self.trail[2] is not None

    def __eq__(self, other: object) -> bool:
        # The route follows from the rest, and may be another atlas's.
        return isinstance(other, MoveOption) and self[:-1] == other[:-1]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self[:-1])

    def __repr__(self) -> str:
        costs = (
            f"{name}={value!r}"
            for name, value in zip(self._fields[1:-2], self[1:], strict=False)
            if value
        )
        return f"MoveOption({', '.join((repr(self.cell), *costs))})"


class Order(NamedTuple):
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
    return list(MoveOptions(state, car, order, setup))


class MoveOptions(Sequence[MoveOption]):
    """The cheapest way to each end, the furthest ends first.

    Most of them need the brakes, which most drivers do not want, so those are priced on demand.
    """

    def __init__(self, state: State, car: CarState, order: Order, setup: Setup) -> None:
        self._moves = _Moves(state, car, order, setup)
        self._moves.offer_unbraked()
        self.unbraked = list(self._moves.cheapest.values())

    @cached_property
    def _all(self) -> list[MoveOption]:
        self._moves.offer_braked()
        return list(self._moves.cheapest.values())

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[MoveOption]:
        return iter(self._all)

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def __repr__(self) -> str:
        return repr(self._all)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._all == list(other)

    __hash__ = None  # type: ignore[assignment]

    def has_unbraked(self, option: object) -> bool:
        """Say whether this very option is unbraked, and no braked move can take its place."""
        return not self._moves.blocked and any(each is option for each in self.unbraked)


def _harm(option: MoveOption) -> tuple[bool, int, int]:
    return option.out is not None, option.tyres, option.debris


def _setting(state: State, car: CarState, order: Order, setup: Setup, skid: int) -> Setting:
    crossings, laps, is_won = car.crossings, setup.laps, state.is_won
    # P2: not from the grid, not to end the last lap, and not once the race is won.
    is_open = car.cell.on_track and car.box and not (is_won or order.qualifying)
    return Setting(
        cars={other.cell for other in state.cars if other.status is RACING and other is not car},
        debris=state.debris,
        from_grid=crossings == 0,
        finish_at=1 if is_won else laps + 1 - crossings,
        box=car.box,
        may_enter=range(crossings == 0, min(laps - crossings, 2)) if is_open else (),
        # F1: once the race is won, a car that has the line ahead of it drives past its box.
        owes_stop=car.owes_pit_stop and (car.cell.past_line or not is_won),
        skids=skid > 0,
    )


class _Moves:
    def __init__(self, state: State, car: CarState, order: Order, setup: Setup) -> None:
        self.car, self.order, self.length = car, order, order.length
        by_die = order.how == "roll"
        self.skid = order.grip.skid if by_die else 0
        self.longest = self.length + (by_die and order.grip.may_move_one_more)
        self.setting = _setting(state, car, order, setup, self.skid)
        self.lanes = None if car.has_moved else self._lanes_allowed(setup)
        self.search = Search(car.cell, car.stops, self.setting, self.longest + self.skid)
        # By the cell, the brake points and the cells overshot.
        self.cheapest: dict[tuple[Cell, int, int], MoveOption] = {}

    def offer_unbraked(self) -> None:
        order, length = self.order, self.length
        if self.longest > length:
            self._offer(self._complete(self.longest, unbraked=True))
        full = self._complete(length, unbraked=True)
        # M10: from the track, a way into the pits does not save a car from being blocked.
        blocked = self.blocked = not (_on_track(full) if self.car.cell.on_track else full)
        if blocked and order.how == "slipstream":
            return
        self._offer(full)
        if blocked:
            self._offer_blocked(length, 0)

    def offer_braked(self) -> None:
        order, length, blocked = self.order, self.length, self.blocked
        if blocked and order.how == "slipstream":
            return
        may_brake = not order.qualifying and order.how != "quick_stop"
        # A slipstream of no cells is no slipstream.
        most = min(self.car.points.brakes, length - (order.how == "slipstream")) if may_brake else 0
        for braked in range(1, most + 1):
            if shorter := self._complete(length - braked, unbraked=False):
                self._offer(shorter, braked)
            elif blocked:
                self._offer_blocked(length - braked, braked)

    def _own_length(self, route: MoveSoFar, steps: int, cells: int) -> int:
        """T3: return a route's length, with the skid if it enters a corner in time."""
        return cells + self.skid if route.since_corner > max(steps - cells, 0) else cells

    def _complete(self, cells: int, *, unbraked: bool) -> _Ways:
        """Return the routes of this length. P3: only an unbraked one ends in the pit lane."""
        layers = self.search.layers
        found: _Ways = layers[cells].items() if cells < len(layers) else ()
        if self.skid:
            found = [
                way
                for steps in {cells, cells + self.skid}
                if steps < len(layers)
                for way in layers[steps].items()
                # As `_own_length` has it.
                if (way[0].since_corner > steps - cells) == (steps > cells)
            ]
        if self.search.may_end:
            found = [*found, *self._ended_early(cells)] if unbraked else _on_track(found)
        return self._from_the_grid(found) if self.lanes else found

    def _ended_early(self, cells: int) -> _Ways:
        """Return the routes cut short by the flag or the pits, none of which is blocked."""
        search = self.search
        return [
            (route, search.layers[steps][route])
            for steps, route in search.may_end
            if steps < self._own_length(route, steps, cells) and search.ends_early(steps, route)
        ]

    def _offer_blocked(self, cells: int, braked: int) -> None:
        layers = self.search.layers
        for steps in reversed(range(min(cells + self.skid, len(layers)))):
            if longest := _on_track(layers[steps].items()):
                for route, trail in self._from_the_grid(longest):
                    lost = self._own_length(route, steps, cells) - steps
                    self._offer([(route, trail)], braked, lost, even_if_out=not braked)
                return

    def _lanes_allowed(self, setup: Setup) -> int | None:
        """S3: return how far across a first move may end, if there is a limit."""
        if self.order.qualifying or not setup.rules.one_lane_change_at_start:
            return None
        cell: Cell | None = self.car.cell
        for _step in range(self.order.cells if self.order.how == "great_start" else 0):
            if (cell := cell and cell.ahead) in self.setting.cars:
                return 2
        return 1

    def _from_the_grid(self, found: _Ways) -> _Ways:
        if self.lanes is None:
            return found
        lane = self.car.cell.lane
        return [way for way in found if abs(way[0].cell.lane - lane) <= self.lanes] or found

    def _held_up(self, braked: int, lost: int) -> tuple[int, int, Cause | None]:
        """M10: return the brakes and tyres that lost cells cost, and any cause of going out."""
        # E7: being held up is free after a quick stop.
        if self.order.qualifying or self.order.how == "quick_stop":
            return braked, 0, None
        points = self.car.points
        brakes, tyres = braked + min(lost, _LOST_ON_BRAKES), max(lost - _LOST_ON_BRAKES, 0)
        is_out = lost > _MOST_LOST or brakes > points.brakes or tyres > points.tyres
        return brakes, tyres, "blocked" if is_out else None

    def _offer(
        self, found: _Ways, braked: int = 0, lost: int = 0, *, even_if_out: bool = True
    ) -> None:
        """Price each route, and keep it if it is the cheapest way to its end so far."""
        order, cheapest, finish_at = self.order, self.cheapest, self.setting.finish_at
        has_tyres, has_brakes = self.car.points.tyres, self.car.points.brakes
        factor, is_towed = 0 if order.qualifying else order.grip.factor, order.how == "slipstream"
        paid, worn, stuck = self._held_up(braked, lost) if lost else (braked, 0, None)
        for route, trail in found:
            cell, overshot, brakes = route.cell, route.overshot, paid
            # L3: a car with no brake point to spare may not end a slipstream in a corner.
            if is_towed and cell.in_corner and (brakes := paid + 1) > has_brakes:
                continue
            tyres, out, spins = worn, stuck, False
            if overshot:
                tyres += overshot * factor
                out = "crash" if route.crashed_at else stuck
                if tyres > has_tyres and overshot > 1:
                    out = out or "overshoot"
            if out and not even_if_out:
                continue
            finishes = route.crossings >= finish_at and not out
            if tyres and tyres >= has_tyres:
                tyres, spins = has_tyres, not (out or finishes)
            option = _build(MoveOption, (
                cell.name, brakes, tyres, overshot, lost, braked, trail[0], spins, out, finishes,
                trail, route,
            ))  # fmt: skip
            rival = cheapest.setdefault((cell, brakes, overshot), option)
            if rival is not option and _harm(option) < _harm(rival):
                cheapest[cell, brakes, overshot] = option


def _on_track(found: _Ways) -> _Ways:
    return [way for way in found if way[0].cell.on_track]
