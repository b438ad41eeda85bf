"""A place in an order, what decided it, and the commissioner's last word on it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypedDict


class Reason(TypedDict):
    """Why someone has a place. It is stored as it is, and `qualifying.wording` words it."""

    code: str
    arguments: dict[str, str | int]


def because(code: str, **arguments: str | int) -> Reason:
    return {"code": code, "arguments": arguments}


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    reasons: tuple[Reason, ...] = ()

    def also(self, reason: Reason) -> "Place":
        return replace(self, reasons=(*self.reasons, reason))


@dataclass(frozen=True, slots=True)
class Ranking:
    """The positions in one table of a season's standings."""

    season: str = ""
    positions: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Move:
    id: str
    # Counted from 1.
    place: int
    reason: Reason


def apply_moves(order: Sequence[Place], moves: Iterable[Move]) -> list[Place]:
    """Move drivers, and close the others up. A move waits while its driver is away."""
    places = {place.id: place for place in order}
    own = {move.id: move for move in moves if move.id in places}
    moved = [place for place in order if place.id not in own]
    # Of two moves to one place, the later has it.
    latest_first = reversed(own.values())
    for move in sorted(latest_first, key=lambda move: move.place):
        ahead = max((n + 1 for n, place in enumerate(moved) if place.id in own), default=0)
        moved.insert(max(move.place - 1, ahead), places[move.id].also(move.reason))
    return moved


def by_lot(ids: Iterable[str], seed: str) -> list[Place]:
    """Draw an order that one seed always repeats, and in which a newcomer disturbs nobody."""
    drawn = sorted(ids, key=lambda id_: hashlib.sha256(f"{seed}:{id_}".encode()).digest())
    return [Place(id_, (because("drawn"),)) for id_ in drawn]


def by_ranking(ids: Sequence[str], ranking: Ranking, *, reverse: bool = False) -> list[Place]:
    """Order by position, with the unranked last. They, and ties, keep their order in `ids`."""
    positions = ranking.positions
    ranked = [id_ for id_ in ids if id_ in positions]
    places = []
    for id_ in sorted(ranked, key=positions.__getitem__, reverse=reverse):
        place = Place(id_, (because("ranked", position=positions[id_], season=ranking.season),))
        level = sum(positions[other] == positions[id_] for other in ranked) > 1
        places.append(place.also(because("dead_heat")) if level else place)
    unranked = because("unranked", season=ranking.season) if positions else because("entry_order")
    return places + [Place(id_, (unranked,)) for id_ in ids if id_ not in positions]
