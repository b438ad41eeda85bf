"""The state of a race: a fold over its events, which judges nothing."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from engine.boards.board import Board, Cell, crosses_line
from engine.cars import REPAIR_POINTS, STANDARD, Car
from engine.racing import events as e
from engine.racing.setup import Setup
from engine.tyres import Tyres
from engine.weather import Track


class Status(StrEnum):
    RACING = "racing"
    FINISHED = "finished"
    RETIRED = "retired"
    DISQUALIFIED = "disqualified"


# Looking a member up on its enum is slow, and this one is asked for many times a turn.
RACING = Status.RACING


class CarState(NamedTuple):
    number: int
    name: str
    cell: Cell
    built: Car
    points: Car
    tyres: Tyres
    box: Cell | None
    # 0 until its first turn.
    gear: int = 0
    tyre_age: int = 1
    stops: int = 0
    # Of the line. The first is not a lap.
    crossings: int = 0
    # Its last step was over the line, and has not counted: it stays so if the car went out there.
    crossing: bool = False
    repairs: int = REPAIR_POINTS
    turns: int = 0
    has_moved: bool = False
    # It has spun or stalled, and must roll in 1st.
    restarts: bool = False
    owes_pit_stop: bool = False
    status: Status = Status.RACING
    # The number of the event that put it where it is, or ended its race.
    since: int = 0

    @property
    def laps(self) -> int:
        return max(self.crossings - 1, 0)

    @property
    def is_racing(self) -> bool:
        return self.status is RACING


class State(NamedTuple):
    cars: tuple[CarState, ...]
    track: Track
    debris: frozenset[Cell] = frozenset()
    round: int = 0
    is_won: bool = False
    events: int = 0

    @property
    def racing(self) -> list[CarState]:
        return [car for car in self.cars if car.status is RACING]

    def car_on(self, cell: Cell | None) -> CarState | None:
        for car in self.cars:
            if car.cell is cell and car.status is RACING:
                return car
        return None


def on_the_grid(setup: Setup) -> State:
    cars = []
    for n, (entrant, cell) in enumerate(zip(setup.entrants, setup.board.grid, strict=False)):
        built = entrant.car if setup.rules.built_cars else STANDARD
        tyres = Tyres(entrant.tyres) if setup.rules.tyre_choice else Tyres.HARD
        cars.append(CarState(n, entrant.name, cell, built, built, tyres, setup.box(n)))
    return State(tuple(cars), Track.at_start(setup.weather))


def replay(setup: Setup, events: Iterable[e.Event]) -> State:
    state = on_the_grid(setup)
    for event in events:
        state = after(state, event, setup.board)
    return state


def after(state: State, event: e.Event, board: Board) -> State:
    cars, track, debris, round_, is_won, number = state
    if isinstance(event, e.CarEvent):
        if change := _CHANGES.get(type(event)):
            field = list(cars)
            field[event.car] = change(cars[event.car], event, board, number + 1)
            cars, is_won = tuple(field), is_won or type(event) is e.Finished
    elif isinstance(event, e.RoundBegan):
        round_ = event.round
    elif isinstance(event, e.DebrisLaid):
        debris = debris | {board.cells[event.cell]}
    elif isinstance(event, e.WeatherChanged):
        track = Track(event.track)
    return tuple.__new__(State, (cars, track, debris, round_, is_won, number + 1))


def _turn_began(car: CarState, event: e.TurnBegan, board: Board, number: int) -> CarState:
    return _with(car, turns=car.turns + 1)


def _shifted(car: CarState, event: e.Shifted, board: Board, number: int) -> CarState:
    return _with(car, gear=event.gear, restarts=False)


def _moved(car: CarState, event: e.Moved, board: Board, number: int) -> CarState:
    cell = board.cells[event.to]
    before = board.cells[event.path[-2]] if len(event.path) > 1 else car.cell
    return _with(
        car,
        cell=cell,
        crossing=crosses_line(before, cell),
        gear=car.gear or 1,
        stops=event.stops,
        has_moved=True,
        owes_pit_stop=not cell.on_track and (car.cell.on_track or car.owes_pit_stop),
        since=number if event.path else car.since,
    )


def _stopped(car: CarState, event: e.Stopped, board: Board, number: int) -> CarState:
    return _with(car, stops=event.stops)


def _lost(car: CarState, event: e.Lost, board: Board, number: int) -> CarState:
    return _with(car, points=_changed(car.points, event.part, -event.points))


def _crossed(car: CarState, event: e.Crossed, board: Board, number: int) -> CarState:
    ages = event.on_track and car.crossings > 0
    return _with(car, crossings=car.crossings + 1, crossing=False, tyre_age=car.tyre_age + ages)


def _halted(car: CarState, event: e.Stalled | e.Spun, board: Board, number: int) -> CarState:
    return _with(car, gear=1, restarts=True)


def _serviced(car: CarState, event: e.Serviced, board: Board, number: int) -> CarState:
    points = car.points._replace(tyres=car.built.tyres)
    for part in event.repairs:
        points = _changed(points, part, 1)
    fitted = _with(car, tyres=Tyres(event.tyres), tyre_age=1, owes_pit_stop=False)
    return _with(fitted, points=points, repairs=car.repairs - len(event.repairs))


def _released(car: CarState, event: e.Released, board: Board, number: int) -> CarState:
    return _with(car, gear=4 if event.quick else min(car.gear, 4))


def _retired(car: CarState, event: e.Retired, board: Board, number: int) -> CarState:
    cell = board.cells[event.cell]
    # M4: a crash puts the car back at its corner.
    crossing = car.crossing and cell is car.cell
    return _with(car, status=Status.RETIRED, cell=cell, crossing=crossing, since=number)


def _finished(car: CarState, event: e.Finished, board: Board, number: int) -> CarState:
    return _with(car, status=Status.FINISHED, since=number)


def _disqualified(car: CarState, event: e.Disqualified, board: Board, number: int) -> CarState:
    return _with(car, status=Status.DISQUALIFIED, since=number)


# A roll, or a slipstream turned down, changes nothing.
_CHANGES: dict[type[e.CarEvent], Callable[[CarState, Any, Board, int], CarState]] = {
    e.TurnBegan: _turn_began,
    e.Shifted: _shifted,
    e.Moved: _moved,
    e.Stopped: _stopped,
    e.Lost: _lost,
    e.Crossed: _crossed,
    e.Stalled: _halted,
    e.Spun: _halted,
    e.Serviced: _serviced,
    e.Released: _released,
    e.Retired: _retired,
    e.Finished: _finished,
    e.Disqualified: _disqualified,
}
_PLACES = {name: place for place, name in enumerate(CarState._fields)}


def _with(car: CarState, **changes: object) -> CarState:
    """Do as `_replace` does, but visit only the fields that change."""
    values: list[object] = list(car)
    for name, value in changes.items():
        values[_PLACES[name]] = value
    return tuple.__new__(CarState, values)


def _changed(points: Car, part: str, by: int) -> Car:
    return points._replace(**{part: getattr(points, part) + by})
