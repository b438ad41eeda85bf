"""O and F: who plays first, and how the race is classified."""

from dataclasses import dataclass
from functools import lru_cache

from engine.boards.board import Board, Cell, Lane
from engine.racing.setup import Setup
from engine.racing.state import CarState, State, Status


@dataclass(frozen=True, slots=True)
class Placing:
    position: int
    # The car's number: its place on the grid, from 0.
    car: int
    name: str
    status: Status
    laps: int
    turns: int


def progress(car: CarState, board: Board) -> tuple[int, float, float]:
    """Return how far into the race a car is. O3: the pits are just past their last entry."""
    cell = car.cell
    loops = car.crossings + car.crossing - cell.past_line
    if cell.on_track or board.pit is None:
        return loops, cell.rank, 0
    # An entry in the last corner lies on the loop before.
    back, rank = max((-entry.past_line, entry.rank) for entry in board.pit.entries)
    return loops + back, rank + 0.5, cell.number + (0.5 if cell.lane is Lane.PIT else 0)


def playing_order(state: State, setup: Setup) -> list[CarState]:
    """O1 and O2: return the racing cars in order of play. E3: round 1 goes in grid order."""
    if state.round == 0:
        return state.racing

    def key(car: CarState) -> tuple[object, ...]:
        cell = car.cell
        by_lane = cell.in_corner or setup.rules.inside_plays_first
        from_inside = _lanes_from_inside(cell, setup.board) if by_lane else 0
        return progress(car, setup.board), car.gear, -from_inside, -car.since, -car.number

    return sorted(state.racing, key=key, reverse=True)


@lru_cache(maxsize=4096)
def _lanes_from_inside(cell: Cell, board: Board) -> int:
    """Count the lanes to the inside of the corner that the cell is in, or of the next."""
    corner = cell.section if cell.in_corner else board.sections[cell.section.index + 1]
    return abs(cell.lane - corner.inside)


def classification(state: State, setup: Setup) -> list[Placing]:
    """F1 to F3: return the placings. Cars that are still racing stand in order of play."""

    def having(status: Status) -> list[CarState]:
        return [car for car in state.cars if car.status is status]

    running = sorted(having(Status.FINISHED), key=lambda car: (-car.laps, car.since))
    running += playing_order(state, setup)
    out = sorted(having(Status.RETIRED), key=lambda car: (progress(car, setup.board), car.since))
    barred = sorted(having(Status.DISQUALIFIED), key=lambda car: -car.since)
    return [
        Placing(position, car.number, car.name, car.status, car.laps, car.turns)
        for position, car in enumerate([*running, *reversed(out), *barred], start=1)
    ]
