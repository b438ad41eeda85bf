"""Stored laps, with what the rules make of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.laps import TimedLap, judge_lap, judge_laps
from qualifying.models import Lap, Runner, Session


@dataclass(frozen=True, slots=True)
class JudgedLap:
    lap: Lap
    timed: TimedLap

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


def judged(laps: Sequence[Lap], session: Session) -> list[JudgedLap]:
    """`laps` are one session's, in the order run. A void lap leaves no debris for the others."""
    conditions, rules = session.conditions, session.rule_set
    noted = {lap: replace(lap.noted, run=run) for run, lap in enumerate(laps, start=1)}
    standing = [lap for lap in laps if lap.stands]
    verdicts = dict(
        zip(standing, judge_laps(map(noted.__getitem__, standing), conditions, rules), strict=True)
    )
    return [
        JudgedLap(lap, verdicts.get(lap) or judge_lap(noted[lap], conditions, rules))
        for lap in laps
    ]
