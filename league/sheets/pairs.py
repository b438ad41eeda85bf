"""Rounds that each have a column of places and a column of points."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from league.sheets.headings import Column, Header, as_header, column_named
from league.sheets.tabs import Line


class Pair(NamedTuple):
    heading: str
    places: int
    points: int


def find_pairs(above: Line | None, header: Header, below: Line | None) -> list[Pair]:
    """The round's name stands over its "Pos" and "Pts", or in front of each."""
    headings = header.line.cells
    if below and (pairs := list(_pairs(headings, below.cells))):
        return pairs
    # One pair under a title is only a final table.
    if above and (pairs := list(_pairs(above.cells, headings)))[1:]:
        return pairs
    names, _spaces, parts = zip(*(cell.rpartition(" ") for cell in headings), strict=True)
    once = ["" if name == before else name for before, name in pairwise(("", *names))]
    return list(_pairs(once, parts))


def one_of_each(header: Header, pairs: Sequence[Pair], *, in_points: bool) -> Header:
    """The headings with each round's name over the one column that is to be read."""
    headings: dict[int, str] = {}
    for pair in pairs:
        is_total = column_named(pair.heading) is Column.TOTAL
        kept = pair.points if in_points or is_total else pair.places
        headings |= {pair.places: "", pair.points: ""} | {kept: pair.heading}
    # A name may have stood over a third column, such as the grid.
    moved = {n: "" for n, cell in enumerate(header.line.cells) if cell in headings.values()}
    return as_header(header.line.with_cells(moved | headings)) or header


def _pairs(names: Sequence[str], parts: Sequence[str]) -> Iterator[Pair]:
    starts = [index for index, name in enumerate(names) if name]
    for start, end in pairwise([*starts, len(parts)]):
        found: dict[Column | None, int] = {}
        for index, part in enumerate(parts[start:end], start):
            found.setdefault(column_named(part), index)
        places = found.get(Column.POSITION, found.get(Column.RESULT))
        if places is not None and Column.POINTS in found:
            yield Pair(names[start], places, found[Column.POINTS])
