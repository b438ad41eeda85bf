"""What is counted in each race. All are whole numbers that add up, so chunks merge exactly."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import product

from engine.batches.batch import Start
from engine.batches.plans import PLANS
from engine.boards.board import Cell, crosses_line
from engine.racing import events as e
from engine.racing.race import Race
from engine.racing.state import Status

# Its keys are words with spaces between, so that it can be stored as JSON.
Tally = Counter[str]


def count_race(tally: Tally, start: Start) -> None:
    race = start.race
    tally["races"] += 1
    boxes: Counter[int] = Counter()
    plans: Counter[int] = Counter()
    cars = race.state.cars
    for placing in race.classification:
        if placing.position == 1 and placing.status is Status.FINISHED:
            tally[f"won {placing.car + 1}"] += 1
        # Half places above the middle of the field.
        score = len(cars) + 1 - 2 * placing.position
        if box := race.setup.entrants[placing.car].box:
            boxes[box] += score
        if start.plans:
            plans[PLANS.index(start.plans[placing.car])] += score
    count_scores(tally, "box", boxes)
    count_scores(tally, "plan", plans)
    out = Counter(car.cell.section.name for car in cars if car.status is Status.RETIRED)
    causes = Counter(event.cause for event in race.events if isinstance(event, e.Retired))
    count_shares(tally, "out", {"all": out.total(), **out}, of=len(cars))
    count_shares(tally, "cause", {str(cause): n for cause, n in causes.items()}, of=len(cars))
    _count_driving(tally, race)


def count_scores(tally: Tally, name: str, scores: Mapping[int, int]) -> None:
    """Tally the scores, and each pair's product, which gives any grouping its own variance."""
    if scores:
        tally[f"{name} races"] += 1
        tally.update({f"{name} {key}": score for key, score in scores.items()})
        for (one, first), (other, second) in product(scores.items(), repeat=2):
            tally[f"{name} {one} by {other}"] += first * second


def count_shares(tally: Tally, name: str, parts: Mapping[str, int], *, of: int) -> None:
    """Tally the counts, and the squares, which tell how much one race's cars go together."""
    tally.update({f"{name} of": of, f"{name} of squared": of * of})
    for part, count in parts.items():
        key = f"{name} {part}"
        tally.update({key: count, f"{key} squared": count * count, f"{key} by of": count * of})


def _count_driving(tally: Tally, race: Race) -> None:
    """Tally each step on the track with its gear, and the gear that enters each corner."""
    entries: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for one, other, gear in _flying_steps(race):
        if one.on_track and other.on_track:
            tally[f"step {one.name} {other.name}"] += 1
            tally[f"gear {other.name} {gear}"] += 1
        if other.in_corner and other.section is not one.section:
            entries[other.section.name][str(gear)] += 1
    for corner, by_gear in entries.items():
        count_shares(tally, f"entry {corner}", by_gear, of=by_gear.total())


def _flying_steps(race: Race) -> Iterator[tuple[Cell, Cell, int]]:
    """Yield each step and its gear, leaving out the first lap unless it is the only one."""
    board, last = race.setup.board, race.setup.laps
    at, gears, laps = list(board.grid), [1] * len(board.grid), [0] * len(board.grid)
    for event in race.events:
        if isinstance(event, e.Shifted):
            gears[event.car] = event.gear
        elif isinstance(event, e.Released):
            gears[event.car] = 4 if event.quick else min(gears[event.car], 4)
        elif isinstance(event, e.Moved):
            car = event.car
            for cell in map(board.cells.__getitem__, event.path):
                laps[car] += crosses_line(at[car], cell)
                if min(2, last) <= laps[car] <= last:
                    yield at[car], cell, gears[car]
                at[car] = cell
