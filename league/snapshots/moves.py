"""What a change does to the standings."""

from dataclasses import dataclass

from league.scoring.rows import Side
from league.snapshots.shapes import LineShape, Number, Snapshot, table


@dataclass(frozen=True, slots=True)
class Place:
    position: int | None
    points: Number


@dataclass(frozen=True, slots=True)
class Move:
    """A competitor's change of place. With no `before` it joins, and with no `after` it leaves."""

    name: str
    before: Place | None
    after: Place | None


def moves(before: Snapshot, after: Snapshot, side: Side) -> list[Move]:
    old = {line["id"]: line for line in table(before, side)}
    found = [
        Move(line["name"], _place(old.pop(line["id"], None)), _place(line))
        for line in table(after, side)
    ]
    found += [Move(line["name"], _place(line), None) for line in old.values()]
    return [move for move in found if move.before != move.after]


def _place(line: LineShape | None) -> Place | None:
    return Place(line["position"], line["points"]) if line else None
