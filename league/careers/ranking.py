"""The order of a table of careers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from league.careers.shapes import Ranked

HALL_ORDER = ("titles", "wins", "podiums", "points")


def rank(lines: Iterable[Ranked], order: Sequence[str]) -> list[Ranked]:
    """Rank lines, highest first. Those level on all of `order` share a position, in name order."""

    def merit(line: Ranked) -> tuple[float, ...]:
        return tuple(-getattr(line, figure) for figure in order)

    in_order = sorted(lines, key=lambda line: (merit(line), line.who.name.casefold()))
    positions: dict[tuple[float, ...], int] = {}
    return [
        replace(line, position=positions.setdefault(merit(line), index))
        for index, line in enumerate(in_order, start=1)
    ]
