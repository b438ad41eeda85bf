"""The steps of a race night, and where an evening has got to."""

from enum import StrEnum, auto
from functools import cached_property

from qualifying.queries.night import Night
from qualifying.queries.pits import Pits
from races.models import Desk


class Step(StrEnum):
    ATTENDANCE = auto()
    PITS = auto()
    CONDITIONS = auto()
    QUALIFYING = auto()
    GRID = auto()
    CARS = auto()
    RESULT = auto()
    PUBLISH = auto()

    @property
    def earlier(self) -> list["Step"]:
        return list(Step)[: list(Step).index(self)]


class State(StrEnum):
    OPEN = auto()
    DONE = auto()
    SKIPPED = auto()


class DeskProgress:
    def __init__(self, night: Night) -> None:
        self.night, self.pits = night, Pits(night)

    @cached_property
    def desk(self) -> Desk:
        heat = self.night.heat
        return (Desk.objects.filter(heat=heat).first() if heat.pk else None) or Desk(heat=heat)

    @cached_property
    def states(self) -> dict[Step, State]:
        return {step: self._state(step) for step in Step}

    @property
    def next_step(self) -> Step | None:
        return next((step for step, state in self.states.items() if state is State.OPEN), None)

    def _state(self, step: Step) -> State:
        # What has happened counts first, since a result can be entered without the desk.
        draft, published = self.night.results
        marked = self.desk.steps.get(step)
        if step is Step.PITS and self.pits.is_finished:
            return State.DONE
        if step in (Step.RESULT, Step.PUBLISH) and published and not draft:
            return State.DONE
        if step is Step.RESULT and draft and draft.rows.count() >= len(self.night.field):
            return State.DONE
        if marked:
            return State(marked)
        overtaken = self.night.has_started and step in Step.RESULT.earlier
        return State.SKIPPED if overtaken else State.OPEN
