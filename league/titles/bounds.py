"""The best and the worst that a competitor's season can still come to.

Each is a record made by the real scorer, from real results and imagined ones. Anyone may miss a
round and newcomers may fill the grid, so one competitor's best can meet everyone else's worst.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from league.names import name_key
from league.scoring.heats import NO_PLACE, Car
from league.scoring.points import Points
from league.scoring.records import Record, adjustment, make_record
from league.scoring.results import Result, round_result
from league.scoring.rows import STARTED, Kind, Side
from league.scoring.rules import Effect
from league.titles import hauls
from league.titles.outlook import Ban, OpenRound, Outlook

# Whether enough rounds were started, and the points. The higher is ahead.
Standing = tuple[bool, Points]
Ending = Mapping[int, Result]


class Bound(NamedTuple):
    standing: Standing
    # The competitor today, and with the best or worst places to come, for the tie-breaks.
    now: Record
    then: Record


class Bounds:
    """The best and the worst endings for the competitors of one table."""

    def __init__(self, outlook: Outlook, side: Side) -> None:
        self.outlook, self.side, self.rules = outlook, side, outlook.rules(side)
        self.rounds = outlook.rounds_for(side)
        ledger = outlook.ledger(side)
        self.lines, self._held = ledger.table(None), ledger.held
        drops = self.rules.best_results is not None or self.rules.drop_worst > 0
        self.drops, self.protects = drops, drops and not self.rules.drop_disqualified
        self.averages = self.rules.rank_by == "average"

    def outsiders(self) -> list[Record]:
        """Return records for those not in the table: anyone at all, and whoever a ruling names."""
        rulings = [each for each in self.outlook.scoring.rulings if each.side is self.side]
        listed = {name_key(line.name) for line in self.lines}
        absences = [round_result(number, (), self.rules) for number in self._held]
        names = {"": ""} | {name_key(each.name): each.name for each in rulings}
        return [
            make_record(
                name, absences, [r for r in rulings if name_key(r.name) == key], None, self.rules
            )
            for key, name in names.items()
            if key not in listed
        ]

    def so_far(self, record: Record, number: int, *more: Car) -> Result:
        """Return the competitor's result in a round as it stands, with any further cars."""
        cars = next((result.cars for result in record.results if result.round == number), ())
        return round_result(number, (*cars, *more), self.rules)

    def room(self, result: Result, round_: OpenRound, kind: Kind) -> int:
        """Return how many more cars a competitor with this result may start."""
        used = sum(car.heat[1] == kind and car.row.status in STARTED for car in result.cars)
        return self.outlook.cars[self.side] - used if round_.tables(kind) else 0

    def best_result(self, record: Record, round_: OpenRound, from_place: int = 1) -> Result:
        number, who = round_.number, (self.side, record.name, round_.number)
        result = self.so_far(record, number)
        if Ban(*who) in self.outlook.bans:
            return result
        cars = [
            car
            for kind in Kind
            for car in hauls.best_cars(
                self.rules,
                number,
                kind,
                cars=self.room(result, round_, kind),
                tables=round_.tables(kind),
                from_place=from_place if kind is Kind.RACE else 1,
            )
        ]
        if self.outlook.is_ruled(Effect.INELIGIBLE, *who):
            cars = [car._replace(points=0, place=NO_PLACE) for car in cars]
        elif self.outlook.is_ruled(Effect.NO_POINTS, *who):
            cars = [car._replace(points=0) for car in cars]
        return round_result(number, (*result.cars, *cars), self.rules)

    def highest(self, record: Record, *given: Result) -> Bound:
        """Return the competitor's best ending, if the rounds `given` go no better than that."""
        best = {each.number: self.best_result(record, each) for each in self.rounds}
        best |= {result.round: result for result in given}
        then = self._ended(record, best)
        if not self.averages:
            points = then.points + self._gain_from_protection(record, best)
            return Bound((self._qualifies(then), points), record, then)
        if self._is_tangled:
            most = max([result.points for result in then.results])
            points = most + max(adjustment(record.rulings), 0)
            return Bound((self._qualifies(then), points), record, then)
        # A round that would lower the average is better missed.
        sure = {number: r for number, r in best.items() if self.so_far(record, number).started}
        optional = sorted((r for n, r in best.items() if n not in sure), key=lambda r: -r.points)
        return Bound(max(self._averages(record, sure, optional)), record, then)

    def lowest(self, record: Record, *given: Result) -> Bound:
        """Return the competitor's worst ending, if the rounds `given` go no worse than that."""
        worst = {each.number: self.so_far(record, each.number) for each in self.rounds}
        worst |= {result.round: result for result in given}
        then = self._ended(record, worst)
        if not self.averages:
            points = self._least_protected(record, worst, given) if self.protects else then.points
            return Bound((self._qualifies(then), points), record, then)
        if self._is_tangled:
            return Bound((self._qualifies(then), min(adjustment(record.rulings), 0)), record, then)
        blanks = [self._spoiled(number) for number, r in worst.items() if not r.started]
        return Bound(min(self._averages(record, worst, blanks)), record, then)

    @property
    def _is_tangled(self) -> bool:
        """Whether, under an average, it matters which rounds are started and not only how many."""
        return self.protects or isinstance(self.rules.best_results, tuple)

    def _ended(self, record: Record, ending: Ending) -> Record:
        results = {each.number: round_result(each.number, (), self.rules) for each in self.rounds}
        results |= {result.round: result for result in record.results} | dict(ending)
        in_order = [results[number] for number in sorted(results)]
        return make_record(record.name, in_order, record.rulings, record.carried_in, self.rules)

    def _qualifies(self, record: Record) -> bool:
        return record.rounds_started >= self.rules.min_rounds

    def _averages(
        self, record: Record, sure: Ending, optional: Sequence[Result]
    ) -> Iterator[Standing]:
        """Yield the standing after starting no optional round, the first, the first two..."""
        for count in range(len(optional) + 1):
            ended = self._ended(record, {**sure, **{r.round: r for r in optional[:count]}})
            yield self._qualifies(ended), ended.points

    def _spoiled(self, number: int) -> Result:
        return round_result(number, (hauls.disqualified_car(number),), self.rules)

    def _least_protected(self, record: Record, worst: Ending, given: Sequence[Result]) -> Points:
        """Return the fewest points, when an undroppable disqualification ousts a better result."""
        exposed = {
            each.number
            for each in self.rounds
            if any(self.room(worst[each.number], each, kind) for kind in Kind)
        }
        ending = {n: self._spoiled(n) if n in exposed else r for n, r in worst.items()}
        ending |= {result.round: result for result in given}
        marked = _protected(result for result in given if result.round in exposed)
        return min(self._ended(record, each).points for each in (ending, ending | marked))

    def _gain_from_protection(self, record: Record, best: Ending) -> Points:
        """Return the gain when a second car's disqualification makes more rounds count."""
        if not self.protects or all(len(result.cars) <= 1 for result in best.values()):
            return 0
        blocks = self.rules.best_results
        pools = (
            [[r for n, r in best.items() if block.first <= n <= block.last] for block in blocks]
            if isinstance(blocks, tuple)
            else [list(best.values())]
        )
        usual = self._ended(record, best).points
        return sum(
            max(self._ended(record, {**best, **_protected(pool)}).points - usual, 0)
            for pool in pools
        )


def _protected(results: Iterable[Result]) -> dict[int, Result]:
    return {r.round: r._replace(cars=(*r.cars, hauls.disqualified_car(r.round))) for r in results}
