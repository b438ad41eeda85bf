"""The bots by name, and letting them drive."""

from collections.abc import Sequence
from typing import Protocol

from engine.bots.club import ClubBot
from engine.cars import Car
from engine.racing.decisions import Option
from engine.racing.race import Race
from engine.rules import RuleSet
from engine.tyres import Tyres


class Bot(Protocol):
    name: str

    def build(self, rules: RuleSet) -> Car: ...

    def tyres(self, rules: RuleSet, *, wet: bool, laps: int) -> Tyres: ...

    def decide(self, race: Race) -> Option:
        """One of `race.due.options`."""


BOTS: dict[str, Bot] = {"club": ClubBot()}


def drive(race: Race, bots: Sequence[Bot] | None = None) -> Race:
    """Let bots make every decision to the flag. They are dealt out to the cars in turn."""
    bots = bots or [BOTS["club"]]
    while race.due:
        race.play(bots[race.due.car.number % len(bots)].decide(race))
    return race
