"""Stored laps, with what the rules make of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.laps import Failure, TimedLap, judge_lap
from qualifying.models import Lap, Runner, Session
from qualifying.rules.debris import without_lost_debris


@dataclass(frozen=True, slots=True)
class JudgedLap:
    lap: Lap
    timed: TimedLap
    # The public ids of the earlier laps whose debris lies in its way.
    debris_ahead: tuple[str, ...] = ()

    @property
    def runner(self) -> Runner:
        return self.lap.runner

    @property
    def counts(self) -> bool:
        return self.lap.stands and self.lap.finished

    @property
    def total(self) -> int | None:
        return self.timed.total if self.counts else None

    @property
    def owes_dice(self) -> bool:
        return self.counts and bool(self.timed.engine_dice_owed or self.timed.debris_dice_owed)

    @property
    def failure_is_in_doubt(self) -> bool:
        """Whether it is out on debris, some of which has gone, so that someone must decide."""
        is_out = self.counts and self.timed.failure is Failure.DEBRIS
        lost = set(self.lap.debris_met) - set(self.debris_ahead)
        return is_out and bool(lost)


def judged(laps: Sequence[Lap], session: Session) -> list[JudgedLap]:
    """Judge one session's laps, given in the order run. A void lap leaves no debris."""
    conditions, rules = session.conditions, session.rule_set
    verdicts: list[JudgedLap] = []
    debris: tuple[str, ...] = ()
    for run, lap in enumerate(laps, start=1):
        noted = replace(lap.noted, run=run)
        if lap.stands:
            noted = without_lost_debris(noted, [each in debris for each in lap.debris_met], rules)
        timed = judge_lap(noted, conditions, rules, debris=len(debris) if lap.stands else 0)
        verdicts.append(JudgedLap(lap, timed, debris))
        if lap.stands and timed.lays_debris:
            debris += (lap.public_id,)
    return verdicts
