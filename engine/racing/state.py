"""The state of a race: a fold over its events, which judges nothing."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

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
        return self.status is Status.RACING


class State(NamedTuple):
    cars: tuple[CarState, ...]
    track: Track
    debris: frozenset[Cell] = frozenset()
    round: int = 0
    is_won: bool = False
    events: int = 0

    @property
    def racing(self) -> list[CarState]:
        return [car for car in self.cars if car.status is Status.RACING]

    def car_on(self, cell: Cell | None) -> CarState | None:
        return next((car for car in self.cars if car.cell is cell and car.is_racing), None)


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
    match event:
        case e.Rolled():
            pass
        case e.CarEvent(car=n):
            cars = (*cars[:n], _car_after(cars[n], event, board, number + 1), *cars[n + 1 :])
            is_won = is_won or isinstance(event, e.Finished)
        case e.RoundBegan():
            round_ = event.round
        case e.DebrisLaid():
            debris = debris | {board.cells[event.cell]}
        case e.WeatherChanged():
            track = Track(event.track)
    return State(cars, track, debris, round_, is_won, number + 1)


def _car_after(car: CarState, event: e.CarEvent, board: Board, number: int) -> CarState:
    match event:
        case e.TurnBegan():
            return car._replace(turns=car.turns + 1)
        case e.Shifted():
            return car._replace(gear=event.gear, restarts=False)
        case e.Moved():
            return _moved(car, event, board, number)
        case e.Stopped():
            return car._replace(stops=event.stops)
        case e.Lost():
            return car._replace(points=_changed(car.points, event.part, -event.points))
        case e.Crossed():
            ages = event.on_track and car.crossings > 0
            crossed = car._replace(crossings=car.crossings + 1, crossing=False)
            return crossed._replace(tyre_age=car.tyre_age + ages)
        case e.Stalled() | e.Spun():
            return car._replace(gear=1, restarts=True)
    return _car_after_rare(car, event, board, number)


def _car_after_rare(car: CarState, event: e.CarEvent, board: Board, number: int) -> CarState:
    match event:
        case e.Serviced():
            points = car.points._replace(tyres=car.built.tyres)
            for part in event.repairs:
                points = _changed(points, part, 1)
            left = car.repairs - len(event.repairs)
            fitted = car._replace(tyres=Tyres(event.tyres), tyre_age=1, owes_pit_stop=False)
            return fitted._replace(points=points, repairs=left)
        case e.Released():
            return car._replace(gear=4 if event.quick else min(car.gear, 4))
        case e.Retired():
            cell = board.cells[event.cell]
            # M4: a crash puts the car back at its corner.
            crossing = car.crossing and cell is car.cell
            return car._replace(status=Status.RETIRED, cell=cell, crossing=crossing, since=number)
        case e.Finished():
            return car._replace(status=Status.FINISHED, since=number)
        case e.Disqualified():
            return car._replace(status=Status.DISQUALIFIED, since=number)
    return car


def _moved(car: CarState, event: e.Moved, board: Board, number: int) -> CarState:
    cell = board.cells[event.to]
    before = board.cells[event.path[-2]] if len(event.path) > 1 else car.cell
    return car._replace(
        cell=cell,
        crossing=crosses_line(before, cell),
        gear=car.gear or 1,
        stops=event.stops,
        has_moved=True,
        owes_pit_stop=not cell.on_track and (car.cell.on_track or car.owes_pit_stop),
        since=number if event.path else car.since,
    )


def _changed(points: Car, part: str, by: int) -> Car:
    return points._replace(**{part: getattr(points, part) + by})
