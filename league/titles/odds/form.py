"""Each driver's form, read from this season's races alone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, variance

from league.names import name_key
from league.scoring.rows import STARTED, Kind, Status, by_heat
from league.titles.outlook import Outlook

# In rounds: how long until a result, or an absence, counts for half.
PACE_HALF_LIFE = 8
ATTENDANCE_HALF_LIFE = 2
# The share of a result that is the driver's own, until the season shows otherwise, and how many
# results that belief is worth.
USUAL_SKILL, USUAL_SKILL_WEIGHT = 0.3, 20
# How far pace may drift before the season ends, as a share of the spread between drivers.
DRIFT = 0.3
# Each driver's retirements are mixed with this many races at the field's rate.
RETIREMENT_WEIGHT = 10
ATTENDANCE_WEIGHT = 0.3

Weighted = list[tuple[float, float]]


@dataclass(frozen=True, slots=True)
class Form:
    # In units of one race's luck. `doubt` is the standard deviation of `pace`.
    pace: float
    doubt: float
    # The chances of starting a round, and of then taking no place.
    starts: float
    retires: float


def read_form(outlook: Outlook, drivers: Iterable[str]) -> list[Form]:
    rules = outlook.scoring.drivers
    rows = [row for row in outlook.rows if row.kind == Kind.RACE and row.status in STARTED]
    ages = {n: age for age, n in enumerate(sorted({row.round for row in rows}, reverse=True))}
    marks: defaultdict[str, Weighted] = defaultdict(list)
    failures: defaultdict[str, Weighted] = defaultdict(list)
    started: defaultdict[str, set[int]] = defaultdict(set)
    for heat in by_heat(rows).values():
        placed = [
            r for r in heat if r.position and (rules.retired_score or r.status != Status.RETIRED)
        ]
        ranks = {n: rank for rank, n in enumerate(sorted({row.position or 0 for row in placed}))}
        weight = 0.5 ** (ages[heat[0].round] / PACE_HALF_LIFE)
        for row in placed:
            beaten = 1 - (ranks[row.position or 0] + 0.5) / len(ranks)
            marks[name_key(row.driver)].append((NormalDist().inv_cdf(beaten), weight))
        with_place = set(placed)
        for row in heat:
            failures[name_key(row.driver)].append((row not in with_place, 1))
            started[name_key(row.driver)].add(ages[row.round])
    attendance: dict[str, Weighted] = {
        key: [(age in own, 0.5 ** (age / ATTENDANCE_HALF_LIFE)) for age in range(max(own) + 1)]
        for key, own in started.items()
    }
    skill = _share_of_skill(list(marks.values()))
    # How many races it takes before a driver's own results say as much as the field's.
    prior = (1 - skill) / skill
    usual_start = _mean([each for own in attendance.values() for each in own], 1, 1)
    usual_failure = _mean([each for own in failures.values() for each in own], 0, 1)
    return [
        Form(
            pace=_mean(marks[key], 0, prior) / sqrt(1 - skill),
            doubt=sqrt(1 / (prior + sum(weight for _, weight in marks[key])) + DRIFT**2 / prior),
            starts=_mean(attendance.get(key, []), usual_start, ATTENDANCE_WEIGHT),
            retires=_mean(failures[key], usual_failure, RETIREMENT_WEIGHT),
        )
        for key in map(name_key, drivers)
    ]


def _mean(values: Weighted, usual: float, usual_weight: float) -> float:
    """Return a weighted mean, drawn towards what is usual."""
    total = sum(value * weight for value, weight in values) + usual * usual_weight
    return total / (sum(weight for _, weight in values) + usual_weight)


def _share_of_skill(marks: Sequence[Weighted]) -> float:
    """Return how much of the spread in results lies between drivers. With dice it may be little."""
    series = [[mark for mark, _ in own] for own in marks if len(own) > 1]
    spread = fmean([mark**2 for own in series for mark in own]) if series else 0
    if not spread:
        return USUAL_SKILL
    seen = [(1 - variance(own) / spread, len(own) - 1.0) for own in series]
    return min(max(_mean(seen, USUAL_SKILL, USUAL_SKILL_WEIGHT), 0.05), 0.9)
