"""Which heat each line of a race's column is in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.scoring.rows import Kind
from league.sheets.sheet import Event


class HeatLabel(NamedTuple):
    round: int
    kind: Kind
    table: str = ""

    def at_table(self, *labels: str) -> "HeatLabel":
        return self._replace(table=" ".join(filter(None, labels)))


@dataclass(frozen=True)
class Schedule:
    # For each race of the table, the heat of each line. A line of qualifying or practice has none.
    heats: Sequence[Sequence[HeatLabel | None]]
    events: Mapping[int, Event]
    # False if the rounds had only names or dates, and were counted.
    numbered: bool
