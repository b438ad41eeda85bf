"""One car's turn, in the order that the rulebook plays it."""

from collections.abc import Generator
from itertools import pairwise

from engine.boards.board import Lane, crosses_line
from engine.dice import GEAR_DICE, is_top_roll
from engine.racing import damage
from engine.racing import events as e
from engine.racing.decisions import Due, Option, ServiceOption, StayOption, service_options
from engine.racing.gears import GearOption, gear_options
from engine.racing.moves import MoveOption, MoveOptions, Order
from engine.racing.referee import Flow, Referee
from engine.racing.state import CarState
from engine.search import cells_of
from engine.tyres import grip

# S2, L1 and P6
GREAT_START, _SLIPSTREAM, _SLIPSTREAM_GEAR, SLOWEST_QUICK_STOP = 4, 3, 4, 10


class Turn:
    # Q3: whether nothing is to be paid.
    qualifying = False

    def __init__(self, referee: Referee, number: int) -> None:
        self.referee, self.number, self.rules = referee, number, referee.setup.rules
        # E5: a lap completed in mid-turn does not change this turn's grip.
        car = self.car
        self.grip = grip(car.tyres, wet=referee.state.track.is_wet, age=car.tyre_age)
        self.moves: list[MoveOption] = []
        self.top_roll = False

    @property
    def car(self) -> CarState:
        return self.referee.state.cars[self.number]

    def play(self) -> Flow:
        referee = self.referee
        referee.note(e.turn_began(self.number))
        start = referee.roll(self.number, "start") if self.car.gear == 0 else None
        if start and self.rules.stalls(start):
            referee.note(e.Stalled(self.number))
            return
        if start and start >= self.rules.great_start_from:
            yield from self.move("great_start", GREAT_START)
        else:
            yield from self.drive()
        ended_on_track = self.car.cell.on_track
        while (yield from self._tow_and_stop()):
            pass
        self.count_stop()
        # E6: a stop, or a slipstream into the pit lane, spares the engines.
        self._roll_for_damage(strained=self.top_roll and ended_on_track and self.car.cell.on_track)

    def drive(self) -> Flow:
        """G2: choose the gear, roll its die, move."""

        def question() -> Due:
            car = self.car
            return Due(car, "gear", gear_options(car, self.rules, free=self.qualifying))

        car = self.car
        forced = car.restarts or car.gear == 0
        choice = GearOption(1) if forced else (yield from self.referee.ask(self.number, question))
        assert isinstance(choice, GearOption)
        self.referee.note(e.shifted(self.number, choice.gear))
        if choice.gearbox:
            self.referee.take(self.number, "gearbox", choice.gearbox, "downshift")
            self.referee.take(self.number, "brakes", choice.brakes, "downshift")
            self.referee.take(self.number, "engine", choice.engine, "downshift")
        roll = self.referee.roll(self.number, "gear", GEAR_DICE[choice.gear])
        self.top_roll = is_top_roll(choice.gear, roll)
        yield from self.move("roll", roll)

    def move(self, how: e.How, cells: int) -> Flow:
        order = Order(how, cells, self.grip, self.qualifying)
        choice = yield from self.referee.ask(
            self.number, lambda: Due(self.car, "move", self._options(order), order)
        )
        assert isinstance(choice, MoveOption)
        self._make(how, choice)

    def count_stop(self) -> None:
        """M3, M6 and L2: count a stop where the car finally ends, unless it overshot there."""
        car = self.car
        if car.is_racing and car.cell.in_corner and car.crossings and not self.moves[-1].overshot:
            self.referee.note(e.stopped(self.number, car.stops + 1))

    def _options(self, order: Order) -> MoveOptions:
        return MoveOptions(self.referee.state, self.car, order, self.referee.setup)

    def _make(self, how: e.How, move: MoveOption) -> None:
        referee, number, route = self.referee, self.number, move.route
        start, path = self.car.cell, cells_of(move.trail)
        names = tuple([cell.name for cell in path])
        self.moves.append(move)
        referee.note(
            e.Moved(number, how, move.cell, names, move.brakes, move.overshot, route.stops)
        )
        if route.crossings:
            # M4: a crashing car gets no further than the first cell outside its corner.
            driven = path[: path.index(route.crashed_at) + 1] if route.crashed_at else path
            steps = [step for step in pairwise((start, *driven)) if crosses_line(*step)]
            # A car that goes out on its finishing move has not completed that lap.
            for one, other in steps[: self._crossings_left() - bool(move.out)]:
                referee.note(e.Crossed(number, one.on_track and other.on_track))
        if move.out:
            referee.retire(number, move.out, route.crashed_at or route.cell)
            return
        cause: e.Cause = "blocked" if move.lost else "braking" if move.braked else "slipstream"
        if move.brakes or move.tyres:
            referee.take(number, "brakes", move.brakes, cause)
            referee.take(number, "tyres", move.tyres, "overshoot" if move.overshot else "blocked")
        if move.finishes:
            referee.note(e.Finished(number))
        elif move.spins:
            referee.note(e.Spun(number))

    def _crossings_left(self) -> int:
        return 1 if self.referee.state.is_won else self.referee.setup.laps + 1 - self.car.crossings

    def _tow_and_stop(self) -> Generator[Due, Option | None, bool]:
        """Play any pit stop or slipstream that follows a move. Say whether the car moved."""
        made, car = len(self.moves), self.car
        if car.owes_pit_stop and car.is_racing and car.cell.lane is Lane.BOX:
            yield from self._pit_stop()
        elif car.gear >= _SLIPSTREAM_GEAR and car.is_racing and self._slipstreams():
            order = Order("slipstream", _SLIPSTREAM, self.grip)
            choice = yield from self.referee.ask(
                self.number,
                lambda: Due(self.car, "slipstream", [StayOption(), *self._slipstreams()], order),
            )
            if isinstance(choice, MoveOption):
                self._make("slipstream", choice)
            else:
                self.referee.note(e.Stayed(self.number))
        return len(self.moves) > made

    def _slipstreams(self) -> list[MoveOption]:
        """L1: return the slipstreams that the car may take."""
        car, last = self.car, self.moves[-1]
        ahead = self.referee.state.car_on(car.cell.ahead) if car.cell.on_track else None
        clean = last.goes_anywhere and not (last.braked or last.lost or last.overshot)
        if self.rules.slipstream and clean and ahead and car.gear >= ahead.gear >= _SLIPSTREAM_GEAR:
            return list(self._options(Order("slipstream", _SLIPSTREAM, self.grip)))
        return []

    def _pit_stop(self) -> Flow:
        """P4 to P6, and E7: service the car, and pull away if the stop is quick."""
        referee, number = self.referee, self.number
        choice = yield from referee.ask(
            number, lambda: Due(self.car, "service", service_options(self.car, self.rules))
        )
        assert isinstance(choice, ServiceOption)
        referee.note(e.Serviced(number, choice.tyres.value, choice.repairs))
        self.grip = grip(choice.tyres, wet=referee.state.track.is_wet)
        roll = 0 if choice.repairs else referee.roll(number, "pit")
        quick = 0 < roll <= SLOWEST_QUICK_STOP and not referee.state.car_on(self.car.cell.links[0])
        referee.note(e.Released(number, quick))
        if quick:
            yield from self.move("quick_stop", (roll + 1) // 2)

    def _roll_for_damage(self, *, strained: bool) -> None:
        referee, number = self.referee, self.number
        if (debris := sum([move.debris for move in self.moves])) and self.car.is_racing:
            damage.cross_debris(referee, number, debris)
        car = self.car
        # E1: a move of no cells touches nobody.
        if car.is_racing and car.cell.on_track and self.moves[-1].goes_anywhere:
            damage.collide(referee, number)
        if strained:
            damage.strain_engines(referee, number)
        if self.top_roll:
            damage.watch_the_sky(referee, number)
