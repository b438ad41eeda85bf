"""Rulings that change a heat's order. They are applied to its rows before any scoring."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from league.names import name_key
from league.scoring.rows import STARTED, Kind, Row, Side, Status, by_heat


@dataclass(frozen=True, slots=True)
class Penalty:
    """A loss of `places`, or with None a disqualification. With no `table`, any table is meant."""

    side: Side
    name: str
    round: int
    places: int | None = None
    kind: Kind = Kind.RACE
    table: str | None = None

    def hits(self, row: Row) -> bool:
        return (
            (row.round, row.kind) == (self.round, self.kind)
            and (self.table is None or name_key(self.table) == name_key(row.table))
            and name_key(row.name(self.side)) == name_key(self.name)
            and row.status in STARTED
        )


def apply_penalties(rows: Iterable[Row], penalties: Sequence[Penalty]) -> list[Row]:
    """Disqualifications come first, and then losses of places in the order given."""
    if not penalties:
        return list(rows)
    ruled: list[Row] = []
    for (number, _kind, _table), heat in by_heat(rows).items():
        own = [penalty for penalty in penalties if penalty.round == number]
        changed = heat
        for penalty in sorted(own, key=lambda penalty: penalty.places is not None):
            changed = _demote(changed, penalty) if penalty.places else _disqualify(changed, penalty)
        ruled += changed
    return ruled


def _disqualify(rows: list[Row], penalty: Penalty) -> list[Row]:
    # A shared car keeps its position while one of its drivers is left in it.
    vacated = _positions(rows) - _positions(row for row in rows if not penalty.hits(row))

    def ruled(row: Row) -> Row:
        if penalty.hits(row):
            return replace(row, status=Status.DISQUALIFIED, position=None)
        if row.position is None:
            return row
        return replace(row, position=row.position - sum(gap < row.position for gap in vacated))

    return [ruled(row) for row in rows]


def _demote(rows: list[Row], penalty: Penalty) -> list[Row]:
    slots = sorted(_positions(rows))
    order = slots.copy()
    floor = len(order)
    # From the back, so that two cars of one team stay in their order.
    for position in sorted(_positions(row for row in rows if penalty.hits(row)), reverse=True):
        index = order.index(position)
        floor = min(index + (penalty.places or 0), floor - 1)
        order.insert(floor, order.pop(index))
    moved = dict(zip(order, slots, strict=True))
    return [
        row if row.position is None else replace(row, position=moved[row.position]) for row in rows
    ]


def _positions(rows: Iterable[Row]) -> set[int]:
    return {row.position for row in rows if row.position is not None}
