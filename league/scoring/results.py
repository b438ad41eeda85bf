"""A competitor's result in each round, and which results are dropped."""

from collections.abc import Sequence
from typing import NamedTuple

from league.scoring.heats import NO_PLACE, Car
from league.scoring.points import Points
from league.scoring.rows import STARTED, Kind, Status
from league.scoring.rules import Rules


class Result(NamedTuple):
    """One competitor's round. With no cars, it is an absence."""

    round: int
    points: Points
    started: bool
    # The best place in a race, of the cars kept.
    place: float
    cars: tuple[Car, ...]
    kept: tuple[Car, ...]

    @property
    def disqualified(self) -> bool:
        return any(car.row.status == Status.DISQUALIFIED for car in self.cars)


def round_result(number: int, cars: tuple[Car, ...], rules: Rules) -> Result:
    kept = cars
    if rules.best_cars and len(cars) > rules.best_cars:
        best_first = sorted(cars, key=lambda car: (-car.points, car.place))
        kept = tuple(
            car
            for kind in Kind
            for car in [car for car in best_first if car.heat[1] == kind][: rules.best_cars]
        )
    points: Points = 0
    place, started = NO_PLACE, False
    for car in kept:
        points += car.points
        if car.place < place and car.in_race:
            place = car.place
    for car in cars:
        started = started or car.row.status in STARTED
    return Result(number, points, started, place, cars, kept)


def counted_results(results: Sequence[Result], rules: Rules) -> Sequence[Result]:
    """Return the results that make up a competitor's points."""
    if rules.rank_by == "average":
        results = [result for result in results if result.started]
    dropped = _dropped_rounds(results, rules)
    return [result for result in results if result.round not in dropped] if dropped else results


def _dropped_rounds(results: Sequence[Result], rules: Rules) -> set[int]:
    if rules.best_results is None:
        return _worst(results, min(rules.drop_worst, len(results) - 1), rules)
    if isinstance(rules.best_results, int):
        return _worst(results, len(results) - rules.best_results, rules)
    dropped: set[int] = set()
    for block in rules.best_results:
        inside = [result for result in results if block.first <= result.round <= block.last]
        dropped |= _worst(inside, len(inside) - block.best, rules)
    return dropped


def _worst(results: Sequence[Result], count: int, rules: Rules) -> set[int]:
    """Return the rounds to drop: the lowest points, then the worse place, then the later round."""
    if count <= 0:
        return set()
    droppable = [result for result in results if rules.drop_disqualified or not result.disqualified]
    droppable.sort(key=lambda result: (result.points, -result.place, -result.round))
    return {result.round for result in droppable[:count]}
