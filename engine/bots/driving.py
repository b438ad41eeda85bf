"""The bots by name, and letting them drive."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Protocol

from engine.boards.board import Board
from engine.cars import Car
from engine.racing.decisions import Option
from engine.racing.race import Race
from engine.rules import RuleSet
from engine.tyres import Tyres


class Bot(Protocol):
    name: str

    def build(self, board: Board, rules: RuleSet, *, laps: int) -> Car: ...

    def tyres(
        self, board: Board, rules: RuleSet, car: Car, *, wet: bool, laps: int | None
    ) -> Tyres:
        """Choose tyres for so many laps, or with no laps, for qualifying."""

    def decide(self, race: Race) -> Option:
        """Return one of `race.due.options`."""


class _Bots(Mapping[str, Bot]):
    """The bots by name. Each is imported on demand, since `ace` brings NumPy with it."""

    _NAMES = ("rookie", "club", "ace")

    def __getitem__(self, name: str) -> Bot:
        if name not in self._NAMES:
            raise KeyError(name)
        bot: Bot = import_module(f"engine.bots.{name}").BOT
        return bot

    def __iter__(self) -> Iterator[str]:
        return iter(self._NAMES)

    def __len__(self) -> int:
        return len(self._NAMES)


BOTS: Mapping[str, Bot] = _Bots()


def drive(race: Race, bots: Sequence[Bot | str] | None = None) -> Race:
    """Let bots make every decision to the flag. They are dealt out to the cars in turn."""
    drivers = [BOTS[bot] if isinstance(bot, str) else bot for bot in bots or ["club"]]
    while race.due:
        race.play(drivers[race.due.car.number % len(drivers)].decide(race))
    return race
