"""One table's results, scored once, from which the table after any round can be read."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from operator import attrgetter

from league.names import name_key, tidy
from league.scoring.heats import Car, Heat
from league.scoring.ranking import Line, rank
from league.scoring.records import Record, make_record
from league.scoring.results import round_result
from league.scoring.rows import Side
from league.scoring.rules import Effect, Rules, Ruling, Scoring


class Ledger:
    def __init__(self, heats: Iterable[Heat], side: Side, rules: Rules, scoring: Scoring) -> None:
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
        cars: defaultdict[str, dict[int, tuple[Car, ...]]] = defaultdict(dict)
        for heat in sorted(scored, key=lambda heat: heat.key):
            number = heat.key[0]
            for key, car in heat.score(side, rules, on_rows):
                own = cars[key]
                own[number] = (*own[number], car) if number in own else (car,)

        carried = {
            name_key(total.name): total for total in scoring.carried_in if total.side is side
        }
        self._carried_in = {key: total.points for key, total in carried.items()}
        self._first_round = {key: min(own) for key, own in cars.items()} | dict.fromkeys(carried, 0)
        spelling = attrgetter(f"row.{side}")
        self._names = {key: total.name for key, total in carried.items()} | {
            key: usual_spelling(map(spelling, chain.from_iterable(own.values())))
            for key, own in cars.items()
        }
        self._results = {
            key: [round_result(number, cars[key].get(number, ()), rules) for number in self.held]
            for key in self._names
        }
        self._rulings: defaultdict[str, list[Ruling]] = defaultdict(list)
        for ruling in scoring.rulings:
            if ruling.side is side:
                self._rulings[name_key(ruling.name)].append(ruling)

    def rounds(self, after: int | None) -> list[int]:
        """The rounds held, up to and including round `after`."""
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

    def table(self, after: int | None) -> tuple[Line, ...]:
        return rank(self.records(after), self.rules)


def usual_spelling(spellings: Iterable[str]) -> str:
    """The commonest spelling, and of those the one met first."""
    return tidy(Counter(spellings).most_common(1)[0][0])
