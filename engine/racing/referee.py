"""Keeps a race's events and its state in step, and rolls its dice."""

from collections.abc import Callable, Generator, Sequence

from engine.boards.board import Cell
from engine.dice import D20, Dice
from engine.racing import events as e
from engine.racing.decisions import Due, Option
from engine.racing.setup import Setup
from engine.racing.state import State, after

# Asks for decisions. It is sent None when the race has changed under a question.
Flow = Generator[Due, Option | None, None]
# C4 and C5
_FATAL, _LITTERS = ("body", "engine", "handling"), ("body", "engine")


class Gone(Exception):
    """The car whose turn it is has been disqualified."""


class Referee:
    def __init__(self, setup: Setup, state: State, dice: Dice) -> None:
        self.setup, self.state, self.dice = setup, state, dice
        self.events: list[e.Event] = []

    def note(self, event: e.Event) -> None:
        self.events.append(event)
        self.state = after(self.state, event, self.setup.board)

    def roll(self, car: int, purpose: e.Purpose, faces: Sequence[int] = D20) -> int:
        roll = self.dice.roll(faces)
        self.note(e.rolled(car, purpose, roll))
        return roll

    def ask(self, car: int, question: Callable[[], Due]) -> Generator[Due, Option | None, Option]:
        while (answer := (yield question())) is None:
            if not self.state.cars[car].is_racing:
                raise Gone
        return answer

    def take(self, car: int, part: e.Part, points: int, cause: e.Cause) -> None:
        own = self.state.cars[car]
        if points := min(points, getattr(own.points, part)):
            self.note(e.Lost(car, part, points, cause))
            if part in _LITTERS:
                self.litter(own.cell)

    def retire_the_broken(self, cause: e.Cause) -> None:
        for car in self.state.racing:
            if not all(getattr(car.points, part) for part in _FATAL):
                self.retire(car.number, cause, car.cell)

    def retire(self, car: int, cause: e.Cause, cell: Cell) -> None:
        self.note(e.Retired(car, cause, cell.name))
        self.litter(cell)

    def litter(self, cell: Cell) -> None:
        if cell.on_track and cell not in self.state.debris:
            self.note(e.DebrisLaid(cell.name))
