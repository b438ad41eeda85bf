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
    # Whether rows with one position are one car, and not cars that are level.
    shared_drives: bool = False

    def hits(self, row: Row) -> bool:
        return (
            (row.round, row.kind) == (self.round, self.kind)
            and (self.table is None or name_key(self.table) == name_key(row.table))
            and name_key(row.name(self.side)) == name_key(self.name)
            and row.status in STARTED
        )


def apply_penalties(rows: Iterable[Row], penalties: Sequence[Penalty]) -> list[Row]:
    """Return the rows after disqualifications, and then losses of places in the order given."""
    if not penalties:
        return list(rows)
    ruled: list[Row] = []
    for (number, _kind, _table), heat in by_heat(rows).items():
        own = [penalty for penalty in penalties if penalty.round == number]
        changed = heat
        for penalty in sorted(own, key=lambda penalty: penalty.places is not None):
            apply = _demote if penalty.places else _disqualify
            if penalty.shared_drives:
                changed = apply(changed, penalty)
            else:
                spread = apply(_in_single_file(changed, penalty), penalty)
                changed = _level_again(spread, changed, penalty)
        ruled += changed
    return ruled


def _in_single_file(rows: list[Row], penalty: Penalty) -> list[Row]:
    """Give each of the cars in a dead heat one of the positions that they cover."""
    if len(_positions(rows)) == sum(row.position is not None for row in rows):
        return rows
    spread, last = rows.copy(), 0
    for n in sorted(
        range(len(rows)), key=lambda n: (rows[n].position or 0, not penalty.hits(rows[n]))
    ):
        if position := rows[n].position:
            last = max(position, last + 1)
            spread[n] = replace(rows[n], position=last)
    return spread


def _level_again(ruled: list[Row], before: list[Row], penalty: Penalty) -> list[Row]:
    """Put cars that were level back together, unless the penalty has parted them."""
    if not any(map(penalty.hits, before)):
        return before
    groups: dict[tuple[int | None, bool], list[int]] = {}
    for n in sorted(range(len(ruled)), key=lambda n: ruled[n].position or 0):
        if ruled[n].position:
            groups.setdefault((before[n].position, penalty.hits(before[n])), []).append(n)
    slots, level = sorted(_positions(ruled)), ruled.copy()
    for group in groups.values():
        for n in group:
            level[n] = replace(ruled[n], position=slots[0])
        del slots[: len(group)]
    return level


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
