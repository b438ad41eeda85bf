"""Q9: what becomes of a lap when debris that it met turns out not to have been there."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress, repeat

from engine.laps import Failure, NotedLap
from engine.rules import RuleSet


def without_lost_debris(lap: NotedLap, still_there: Sequence[bool], rules: RuleSet) -> NotedLap:
    """Drop the d20s, and the failure, that are known to come from debris which has gone.

    `still_there` has a flag for each piece that the lap met, in the order laid. Where a car rolls
    for all debris, each d20 belongs to one piece. Otherwise nobody noted which it crossed.
    """
    if all(still_there):
        return lap
    if rules.roll_for_all_debris:
        kept = compress(lap.debris_rolls, chain(still_there, repeat(True)))
        lap = replace(lap, debris_rolls=tuple(kept))
    elif not any(still_there):
        lap = replace(lap, debris_rolls=(), debris_crossed=0)
    # With no rolls there is no total to give back.
    if lap.failure is Failure.DEBRIS and lap.rolls and not any(still_there):
        return replace(lap, failure=None)
    return lap
