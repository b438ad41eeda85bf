"""Fixed tyre plans, and holding a bot to one."""

from copy import copy
from dataclasses import replace
from typing import NamedTuple

from engine.boards.board import Board
from engine.bots.driving import Bot
from engine.cars import Car
from engine.racing.decisions import Option, ServiceOption
from engine.racing.race import Race
from engine.rules import RuleSet
from engine.tyres import Tyres


class TyrePlan(NamedTuple):
    start: Tyres
    # What each stop fits. When to stop is left to the driver, since it hangs on the dice.
    then: Tyres


_DRY = (Tyres.HARD, Tyres.SOFT)
PLANS = tuple(TyrePlan(start, then) for start in _DRY for then in _DRY)


class OnPlan:
    """A bot that is only offered its plan's tyres, unless the track is wet."""

    def __init__(self, bot: Bot, plan: TyrePlan) -> None:
        self.name, self._bot, self._plan = bot.name, bot, plan

    def build(self, board: Board, rules: RuleSet, *, laps: int) -> Car:
        return self._bot.build(board, rules, laps=laps)

    def tyres(
        self, board: Board, rules: RuleSet, car: Car, *, wet: bool, laps: int | None
    ) -> Tyres:
        return self._bot.tyres(board, rules, car, wet=wet, laps=laps) if wet else self._plan.start

    def decide(self, race: Race) -> Option:
        due = race.due
        if due and due.kind == "service" and not race.state.track.is_wet:
            then = self._plan.then
            offered = [o for o in due.options if isinstance(o, ServiceOption) and o.tyres is then]
            race = copy(race)
            race.due = replace(due, options=offered)
        return self._bot.decide(race)
