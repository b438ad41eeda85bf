"""How each car's race ended, from the cells of its place, points, status and marks."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from league import limits
from league.names import name_key, plain_words
from league.scoring.points import Points
from league.scoring.rows import CLASSIFIABLE, Status
from league.sheets import cells
from league.sheets.cells.figures import STATUSES, Figure, Mark, figure, is_blank, status_word
from league.sheets.cells.marks import ALONE, Marks
from league.sheets.roles.readings import Race
from league.sheets.tables.columns import Column, Table
from league.sheets.vocabulary import Hint, Role
from league.words import Message, Refusal, located
from league.words import gettext_noop as _

_FREE_TEXT = (Hint.REMARK, Hint.TIMING)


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
        # Unknown words that were taken as reasons for retiring.
        self.reasons: dict[str, None] = {}
        self.marked: set[Mark] = set()

    def notes(self) -> Iterator[Message]:
        if self.reasons:
            template = _(
                "these words stand beside no place, and were taken as retirements: %(words)s."
            )
            words = ", ".join([word[:40] for word in self.reasons][:20])
            yield Message("retirement_words", template, words=words)
        if Mark.FOOTNOTE in self.marked:
            yield Message("footnotes", _("footnote marks, as in 1² or 1*, were left out."))

    def of(self, race: Race, *, by_points: bool) -> list[Outcome]:
        statuses = race.columns.get(Role.STATUS, [])
        paid = race[Role.GIVEN_POINTS] or (race[Role.POINTS] if by_points else None)
        places = self._figures(race[Role.PLACE], _place, statuses)
        points = self._figures(paid, _points, statuses)
        stated: Sequence[Status | None] = [None] * self.table.height
        for column in statuses:
            more = self._statuses(column, places, points)
            stated = [
                b if a in (None, Status.FINISHED) and b else a
                for a, b in zip(stated, more, strict=True)
            ]
        self._check_agreement(race, places, statuses)
        known: dict[tuple[int, int, Status | None], Outcome] = {}
        outcomes: list[Outcome] = []
        for place, own, status in zip(places, points, stated, strict=True):
            key = id(place), id(own), status
            if key not in known:
                known[key] = _outcome(place, own, status, has_points=bool(paid) and by_points)
            outcome = known[key]
            # An equals sign alone is level with the car above.
            if place.number is None and Mark.LEVEL in place.marks and outcomes:
                outcome = outcome._replace(position=outcomes[-1].position)
            outcomes.append(outcome)
        self.marked.update(*(each.marks for each in known.values()))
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

    def _statuses(
        self, column: Column, places: Sequence[Figure], points: Sequence[Figure]
    ) -> list[Status | None]:
        if column.holds_ticks and column.values:
            meant = figure(column.text).status or Status.RETIRED
            return [meant if tick else None for tick in self.table.read(column, cells.tick)]
        lines = list(zip(column.cells, places, points, strict=True))
        winners = Counter(text for text, place, _points in lines if place.number == 1)
        of_the_unplaced = {text for text, place, own in lines if not (place.number or own.number)}
        known = {text: figure(text).status for text in column.values}
        of_the_placed = {text for text, place, _points in lines if place.number}
        for text in [text for text in known if text in of_the_placed and _is_a_sentence(text)]:
            known[text] = self._asked(text, column)
        for text in [text for text, status in known.items() if not status and text[0].isalpha()]:
            if 2 * winners[text] > winners.total() or figure(text).number:
                continue
            if text in of_the_unplaced:
                known[text], self.reasons[text] = Status.RETIRED, None
            elif _may_be_a_status(text, column):
                known[text] = self._asked(text, column)
        return list(map(known.get, column.cells))

    def _asked(self, text: str, column: Column) -> Status:
        place = self.table.tab.cell(column.rows[column.cells.index(text)], column.label)
        answer = self.marks.meaning(text, ALONE[::-1], place)
        return next((status for status in Status if status == answer), Status.FINISHED)

    def _check_agreement(
        self, race: Race, places: Sequence[Figure], statuses: Sequence[Column]
    ) -> None:
        """Refuse "DNF" beside "finished". "NC" beside "retired" only says that it has no place."""
        for column in (each for each in statuses if each.meaning is Role.STATUS):
            for line, place in enumerate(places):
                if place.status in (None, Status.FINISHED) or place.number is not None:
                    continue
                if (
                    name_key(column.cells[line]) in STATUSES
                    and figure(column.cells[line]).status is Status.FINISHED
                ):
                    with located(self.table.tab.row(column.rows[line])):
                        template = _(
                            "the position says “%(position)s” but the status says “%(status)s”."
                        )
                        raise Refusal(
                            "status_conflict",
                            template,
                            position=race.main.cells[line],
                            status=column.cells[line],
                        )


def _is_a_sentence(text: str) -> bool:
    """Say whether a text only starts like a lost place, as "DSQ overturned on appeal" does."""
    loses_its_place = figure(text).status not in (None, *CLASSIFIABLE)
    return loses_its_place and not status_word(text) and bool(re.match(r"\w+ [^\W\d]", text))


def _may_be_a_status(text: str, column: Column) -> bool:
    """Say whether unknown words beside a place could take its points away."""
    if any(status_word(w) is Status.DISQUALIFIED and w != "des" for w in plain_words(text)):
        return True
    return column.meaning not in _FREE_TEXT and not re.search(r"\d", text)


def _outcome(place: Figure, points: Figure, stated: Status | None, *, has_points: bool) -> Outcome:
    implied = place.status or points.status or (Status.DID_NOT_START if place.number == 0 else None)
    status = (
        implied if stated is Status.FINISHED and place.number else stated or implied
    ) or Status.FINISHED
    position = int(place.number) if place.number and status in CLASSIFIABLE else None
    is_written = bool(place != Figure() or points != Figure() or stated)
    given = points.number or 0 if has_points else points.number
    return Outcome(position, status, given, place.marks | points.marks, is_written)


def _is_a_mark(read: Figure, text: str) -> bool:
    return not (re.search(r"\d", read.unknown) or cells.SPREADSHEET_ERROR.fullmatch(text))


def _place(text: str) -> Figure:
    read = figure(text)
    is_whole = isinstance(read.number, int) and 0 <= read.number <= limits.WHOLE_NUMBER
    if not (_is_a_mark(read, text) and (is_whole or read.number is None)):
        template = _(
            "“%(text)s” is not a position. Write a number from 1, or DNF, DSQ, DNS or DNQ."
        )
        raise Refusal("not_a_position", template, text=text[:40])
    return read


def _points(text: str) -> Figure:
    read = figure(text)
    if is_blank(text) or (
        _is_a_mark(read, text) and -limits.POINTS <= (read.number or 0) <= limits.POINTS
    ):
        return read
    return replace(read, number=cells.points(text))
