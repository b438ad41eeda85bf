"""A season's two tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from league.scoring.checks import check_heat
from league.scoring.heats import ScoredHeat
from league.scoring.ledger import Ledger
from league.scoring.presets import DEFAULT
from league.scoring.ranking import Standing
from league.scoring.rows import Row, Side, by_heat
from league.scoring.rules import Scoring


@dataclass(frozen=True, slots=True)
class Standings:
    drivers: tuple[Standing, ...]
    teams: tuple[Standing, ...]

    def table(self, side: Side) -> tuple[Standing, ...]:
        return self.drivers if side is Side.DRIVER else self.teams


def score(
    rows: Iterable[Row], scoring: Scoring = DEFAULT, *, after: int | None = None
) -> Standings:
    """Return a season's standings, or those after round `after`. Impossible rows are refused."""
    heats = by_heat(rows).values()
    for heat in heats:
        check_heat(heat, scoring)
    after = scoring.as_of_round if after is None else after
    tables = {side: ledger.table(after) for side, ledger in ledgers(heats, scoring).items()}
    return Standings(tables[Side.DRIVER], tables.get(Side.TEAM, ()))


def check_rows(rows: Iterable[Row], scoring: Scoring) -> None:
    for heat in by_heat(rows).values():
        check_heat(heat, scoring)


def ledgers(heats: Iterable[Sequence[Row]], scoring: Scoring) -> dict[Side, Ledger]:
    sorted_out = [ScoredHeat(rows) for rows in heats]
    return {
        side: Ledger(sorted_out, side, rules, scoring)
        for side in Side
        if (rules := scoring.rules(side))
    }
