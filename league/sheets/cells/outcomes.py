"""How each car's race ended, from the cells of its place, points, status and marks."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from league import limits
from league.scoring.points import Points
from league.scoring.rows import CLASSIFIABLE, Status
from league.sheets import cells
from league.sheets.cells.figures import Figure, Mark, figure, is_blank
from league.sheets.cells.marks import Marks
from league.sheets.cells.statuses import Statuses
from league.sheets.roles.readings import RaceColumns
from league.sheets.tables.columns import Column, Table
from league.sheets.vocabulary import Role
from league.words import Message, Refusal
from league.words import gettext_noop as _


class Outcome(NamedTuple):
    position: int | None
    status: Status
    points: Points | None
    marks: frozenset[Mark]
    # False if every one of its cells is blank.
    is_written: bool


class Outcomes:
    """Reads a table's races, and gathers what to say about them."""

    def __init__(self, table: Table, marks: Marks) -> None:
        self.table, self.marks = table, marks
        self.statuses = Statuses(table, marks)
        self.marked: set[Mark] = set()

    def notes(self) -> Iterator[Message]:
        if self.statuses.reasons:
            template = _(
                "these words stand beside no place, and were taken as retirements: %(words)s."
            )
            words = ", ".join([word[:40] for word in self.statuses.reasons][:20])
            yield Message("retirement_words", template, words=words)
        if Mark.FOOTNOTE in self.marked:
            yield Message("footnotes", _("footnote marks, as in 1² or 1*, were left out."))

    def of(self, race: RaceColumns, *, by_points: bool) -> list[Outcome]:
        statuses = race.columns.get(Role.STATUS, [])
        paid = race[Role.GIVEN_POINTS] or (race[Role.POINTS] if by_points else None)
        places = self._figures(race[Role.PLACE], _place, statuses)
        points = self._figures(paid, _points, statuses)
        stated = self.statuses.of(race, places, points)
        has_points = bool(paid) and by_points
        outcomes: list[Outcome] = []
        for place, own, status in zip(places, points, stated, strict=True):
            outcome = _outcome(place, own, status, has_points=has_points)
            # An equals sign alone is level with the car above.
            if place.number is None and Mark.LEVEL in place.marks and outcomes:
                outcome = outcome._replace(position=outcomes[-1].position)
            outcomes.append(outcome)
        self.marked.update(*{each.marks for each in outcomes})
        return outcomes

    def _figures(
        self, column: Column | None, reader: Callable[[str], Figure], statuses: Sequence[Column]
    ) -> list[Figure]:
        figures = self.table.read(column, reader)
        for line, read in enumerate(figures):
            if read.unknown and column:
                is_explained = read.number is None and any(c.cells[line] for c in statuses)
                place = self.table.tab.cell(column.rows[line], column.label)
                figures[line] = Figure() if is_explained else self.marks.understood(read, place)
        return figures


# A long file has few different cells.
@lru_cache(maxsize=4096)
def _outcome(place: Figure, points: Figure, stated: Status | None, *, has_points: bool) -> Outcome:
    implied = place.status or points.status or (Status.DID_NOT_START if place.number == 0 else None)
    # "12†" retired, even beside "classified".
    status = (implied if stated is Status.FINISHED and place.number else stated) or implied
    status = status or Status.FINISHED
    position = int(place.number) if place.number and status in CLASSIFIABLE else None
    is_written = bool(place != Figure() or points != Figure() or stated)
    given = (points.number or 0) if has_points else points.number
    return Outcome(position, status, given, place.marks | points.marks, is_written)


def _is_a_mark(read: Figure, text: str) -> bool:
    return not (re.search(r"\d", read.unknown) or cells.SPREADSHEET_ERROR.fullmatch(text))


@lru_cache(maxsize=4096)
def _place(text: str) -> Figure:
    read = figure(text)
    is_whole = isinstance(read.number, int) and 0 <= read.number <= limits.WHOLE_NUMBER
    if not (_is_a_mark(read, text) and (is_whole or read.number is None)):
        template = _(
            "“%(text)s” is not a position. Write a number from 1, or DNF, DSQ, DNS or DNQ."
        )
        raise Refusal("not_a_position", template, text=text[:40])
    return read


@lru_cache(maxsize=4096)
def _points(text: str) -> Figure:
    read = figure(text)
    if is_blank(text) or (
        _is_a_mark(read, text) and -limits.POINTS <= (read.number or 0) <= limits.POINTS
    ):
        return read
    return read._replace(number=cells.points(text))
