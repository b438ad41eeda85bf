"""One table's results, scored once, from which the table after any round can be read."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from league.names import name_key, tidy
from league.scoring.heats import Car, ScoredHeat
from league.scoring.ranking import Standing, rank
from league.scoring.records import Record, make_record
from league.scoring.results import Result, round_result
from league.scoring.rows import Side
from league.scoring.rules import Effect, Rules, Ruling, Scoring


class Ledger:
    def __init__(
        self, heats: Iterable[ScoredHeat], side: Side, rules: Rules, scoring: Scoring
    ) -> None:
        self.rules = rules
        scored = [heat for heat in heats if heat.key[0] not in rules.skip_rounds]
        self.held = sorted({heat.key[0] for heat in scored})
        # A driver's lost points are lost to the team too, but not the other way round.
        on_rows = [
            ruling
            for ruling in scoring.rulings
            if ruling.effect in (Effect.NO_POINTS, Effect.INELIGIBLE)
            and ruling.side in (side, Side.DRIVER)
        ]
        scored.sort(key=lambda heat: heat.key)
        raced = _results(scored, side, rules, on_rows)
        carried = {
            name_key(total.name): total for total in scoring.carried_in if total.side is side
        }
        self._carried_in = {key: total.points for key, total in carried.items()}
        self._first_round = {key: min(own) for key, own in raced.items()}
        self._first_round |= dict.fromkeys(carried, 0)
        spellings = _usual_spellings(scored, side)
        self._names = {key: total.name for key, total in carried.items()}
        self._names |= {key: spellings[key] for key in raced}
        absences = [round_result(number, (), rules) for number in self.held]
        self._results = {
            key: [raced[key].get(absence.round, absence) for absence in absences]
            for key in self._names
        }
        self._rulings: defaultdict[str, list[Ruling]] = defaultdict(list)
        for ruling in scoring.rulings:
            if ruling.side is side:
                self._rulings[name_key(ruling.name)].append(ruling)

    def rounds(self, after: int | None) -> list[int]:
        """Return the rounds held, up to and including round `after`."""
        return self.held if after is None else self.held[: bisect_right(self.held, after)]

    def records(self, after: int | None) -> list[Record]:
        count = len(self.rounds(after))
        return [
            make_record(
                name,
                self._results[key][:count],
                [r for r in self._rulings.get(key, ()) if after is None or (r.round or 0) <= after],
                self._carried_in.get(key),
                self.rules,
            )
            for key, name in self._names.items()
            if after is None or self._first_round[key] <= after
        ]

    def table(self, after: int | None) -> tuple[Standing, ...]:
        return rank(self.records(after), self.rules)


def _results(
    heats: Iterable[ScoredHeat], side: Side, rules: Rules, rulings: Sequence[Ruling]
) -> defaultdict[str, dict[int, Result]]:
    """Return results by name key and round, for the rounds in which each competitor has a row."""
    results: defaultdict[str, dict[int, Result]] = defaultdict(dict)
    for number, own in groupby(heats, key=lambda heat: heat.key[0]):
        cars: dict[str, tuple[Car, ...]] = {}
        for heat in own:
            for key, car in heat.score(side, rules, rulings):
                cars[key] = (*cars[key], car) if key in cars else (car,)
        for key, each in cars.items():
            results[key][number] = round_result(number, each, rules)
    return results


def _usual_spellings(heats: Iterable[ScoredHeat], side: Side) -> dict[str, str]:
    """Return each name key's commonest spelling, and of equals the one in the earliest heat."""
    met: Counter[str] = Counter()
    for heat in heats:
        met.update(sorted(map(attrgetter(side), heat.rows)))
    return {name_key(name): tidy(name) for name, _times in reversed(met.most_common())}
