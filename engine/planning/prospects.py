"""The turns that a car can expect to the flag, alone on the track.

`now` is between two turns, and `rolling` includes the turn that is about to be rolled. `after` and
`staying` leave out the turn in hand, whose die has been rolled.
"""

from collections.abc import Iterable

from engine.boards.board import Cell
from engine.planning.pits import ARRIVING, turns_to_box
from engine.planning.racing import HUNDREDTHS, PER_GEAR, ROLLING, plan_for
from engine.planning.timed import timed_plan
from engine.planning.wear_budget import DISASTER
from engine.racing.gears import GearOption
from engine.racing.moves import MoveOption
from engine.racing.setup import Setup
from engine.racing.state import CarState, State
from engine.tyres import Tyres, grip


class TimedProspects:
    """A car's prospects on a qualifying lap. Q4: here a penalty is a turn too."""

    def __init__(self, setup: Setup, state: State, car: CarState) -> None:
        self.car, self.grip = car, grip(car.tyres, wet=state.track.is_wet)
        self.plan = timed_plan(setup.board, self.grip, min(setup.rules.most_gears_dropped, 4))

    def now(self) -> float:
        car = self.car
        return self.plan.turns(car.cell, car.stops, car.gear, started=car.crossings > 0)

    def rolling(self, option: GearOption) -> float:
        car = self.car
        return self.plan.rolling(car.cell, car.stops, option.gear, started=car.crossings > 0)

    def after(self, option: MoveOption) -> float:
        route, penalties = option.route, option.overshot * self.grip.factor
        if option.out or option.finishes:
            return self.plan.crash if option.out else penalties
        stops, started = route.stops + (not option.overshot), self.car.crossings + route.crossings
        return penalties + self.plan.turns(route.cell, stops, self.car.gear, started=started > 0)


class RaceProspects:
    def __init__(self, setup: Setup, state: State, car: CarState) -> None:
        self.setup, self.car, self.wet = setup, car, state.track.is_wet
        # The crossings of the line that are left. S4: the first is not a lap.
        self.laps = 1 if state.is_won else setup.laps + 1 - car.crossings
        self.grip = grip(car.tyres, wet=self.wet, age=car.tyre_age)
        self.plan = plan_for(setup.board, self.grip)

    def now(self) -> float:
        return self._standing(self.car.stops)

    def staying(self) -> float:
        return self._standing(self.car.stops + 1)

    def rolling(self, option: GearOption) -> float:
        car = self.car
        if car.owes_pit_stop:
            return self._heading_in(car.cell, self.laps, option.gear - 1, car.points.brakes)
        stops = car.stops if car.crossings else car.cell.section.stops
        points, gear = car.points, ROLLING + option.gear
        brakes, gearbox = points.brakes - option.brakes, points.gearbox - option.gearbox
        return self.plan.turns(car.cell, stops, self.laps, gear, points.tyres, brakes, gearbox)

    def before_the_roll(self) -> float:
        """Return `rolling` for the gear that the car has just rolled in."""
        return self.rolling(GearOption(max(self.car.gear, 1)))

    def rolling_each(self, options: Iterable[GearOption]) -> list[float]:
        """Return `rolling` for each gear. Those that cost nothing share a page of the table."""
        car, plan = self.car, self.plan
        if not (car.crossings and car.cell.on_track):
            return list(map(self.rolling, options))
        start, more = plan.page(self.laps, ROLLING, *car.points[:3])
        start += plan.places[car.cell][car.stops]
        return [
            self.rolling(option)
            if option.gearbox
            else plan.values[start + PER_GEAR * option.gear] / HUNDREDTHS + more
            for option in options
        ]

    def after(self, option: MoveOption) -> float:
        if option.out or option.finishes:
            return self.plan.lap * self.laps + DISASTER if option.out else 0
        car, route = self.car, option.route
        cell, points, laps = route.cell, car.points, self.laps - route.crossings
        gear, brakes = 0 if option.spins else car.gear or 1, points.brakes - option.brakes
        if not cell.on_track and (car.owes_pit_stop or car.cell.on_track):
            return self._heading_in(cell, laps, gear, brakes)
        is_owing = car.crossings or route.crossings
        stops = route.stops + (not option.overshot) if is_owing else cell.section.stops
        plan = self.plan
        if route.crossings and car.crossings and self.grip.may_move_one_more and cell.on_track:
            plan = plan_for(self.setup.board, grip(car.tyres, wet=self.wet, age=2))
        return plan.turns(
            cell, stops, laps, gear, points.tyres - option.tyres, brakes, points.gearbox
        )

    def after_each(self, options: Iterable[MoveOption]) -> list[float]:
        """Return `after` for each move. Most stay on one lap, and many cost the same."""
        car, plan, found = self.car, self.plan, []
        if not car.crossings:
            return list(map(self.after, options))
        values, places, page, laps, gear = plan.values, plan.places, plan.page, self.laps, car.gear
        tyres, brakes, gearbox = car.points[:3]
        on_brakes = on_tyres = -1
        for option in options:
            route, braking, wear = option.route, option.brakes, option.tyres
            if route.crossings or option.out or option.spins or not route.cell.on_track:
                found.append(self.after(option))
                continue
            if braking != on_brakes or wear != on_tyres:
                on_brakes, on_tyres = braking, wear
                start, more = page(laps, gear, tyres - wear, brakes - braking, gearbox)
            place = places[route.cell][route.stops + (not option.overshot)]
            found.append(values[start + place] / HUNDREDTHS + more)
        return found

    def stopping(self, tyres: Tyres, brakes: int, gearbox: int, *, slow: bool) -> float:
        """Return the turns for a car in its box that fits these tyres and has these points."""
        return self._stop(self.car.cell, self.laps, tyres, brakes, gearbox, 1 if slow else ARRIVING)

    def _standing(self, stops: int) -> float:
        car = self.car
        if car.owes_pit_stop:
            return self._heading_in(car.cell, self.laps, car.gear, car.points.brakes)
        stops = stops if car.crossings else car.cell.section.stops
        gear = 0 if car.restarts else car.gear
        return self.plan.turns(car.cell, stops, self.laps, gear, *car.points[:3])

    def _heading_in(self, cell: Cell, laps: int, gear: int, brakes: int) -> float:
        car = self.car
        assert car.box is not None, "a car with no box cannot enter the pits"
        kinds = Tyres if self.setup.rules.tyre_choice else [car.tyres]
        laps -= car.box.past_line and not cell.past_line
        stops = (
            self._stop(car.box, laps, kind, brakes, car.points.gearbox, ARRIVING)
            for kind in kinds
            if kind is car.tyres or (kind is Tyres.WET) == self.wet
        )
        cells = 0 if cell is car.box else car.box.number + 1 - cell.number
        return turns_to_box(cells, gear) + min(stops)

    def _stop(
        self, box: Cell, laps: int, kind: Tyres, brakes: int, gearbox: int, gear: int
    ) -> float:
        fitted = plan_for(self.setup.board, grip(kind, wet=self.wet))
        return fitted.turns(box, 0, laps, gear, self.car.built.tyres, brakes, gearbox)


def prospects(
    setup: Setup, state: State, car: CarState, *, qualifying: bool = False
) -> TimedProspects | RaceProspects:
    return (TimedProspects if qualifying else RaceProspects)(setup, state, car)
