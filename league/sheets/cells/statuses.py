"""Reads a column of statuses, which may also hold times, remarks and reasons for retiring."""

import re
from collections import Counter
from collections.abc import Sequence

from league.names import plain_words
from league.scoring.rows import CLASSIFIABLE, Status
from league.sheets import cells
from league.sheets.cells.figures import Figure, figure, status_word
from league.sheets.cells.marks import ALONE, Marks
from league.sheets.roles.readings import RaceColumns
from league.sheets.tables.columns import Column, Table
from league.sheets.vocabulary import Hint, Role
from league.words import Refusal, located
from league.words import gettext_noop as _

_FREE_TEXT = (Hint.REMARK, Hint.TIMING)


class Statuses:
    def __init__(self, table: Table, marks: Marks) -> None:
        self.table, self.marks = table, marks
        # Unknown words that were taken as reasons for retiring.
        self.reasons: dict[str, None] = {}

    def of(
        self, race: RaceColumns, places: Sequence[Figure], points: Sequence[Figure]
    ) -> list[Status | None]:
        """Return what a race's columns say of each car. Any trouble outweighs "finished"."""
        stated: list[Status | None] = [None] * self.table.height
        for column in race.columns.get(Role.STATUS, ()):
            self._check_agreement(column, race, places)
            for line, status in enumerate(self._read(column, places, points)):
                if status and stated[line] in (None, Status.FINISHED):
                    stated[line] = status
        return stated

    def _read(
        self, column: Column, places: Sequence[Figure], points: Sequence[Figure]
    ) -> list[Status | None]:
        if column.holds_ticks:
            meant = figure(column.text).status or Status.RETIRED
            return [meant if tick else None for tick in self.table.read(column, cells.tick)]
        lines = list(zip(column.cells, places, points, strict=True))
        winners = Counter(text for text, place, _points in lines if place.number == 1)
        placed = {text for text, place, _points in lines if place.number}
        unplaced = {text for text, place, own in lines if not (place.number or own.number)}

        def meaning(text: str) -> Status | None:
            read = figure(text)
            if read.status:
                is_doubtful = text in placed and _is_a_sentence(text)
                return self._asked(text, column) if is_doubtful else read.status
            # What most winners have is no fault, in any language.
            if read.number or not text[0].isalpha() or 2 * winners[text] > winners.total():
                return None
            if text in unplaced:
                self.reasons[text] = None
                return Status.RETIRED
            return self._asked(text, column) if _may_be_a_status(text, column) else None

        known = {text: meaning(text) for text in column.values}
        return list(map(known.get, column.cells))

    def _asked(self, text: str, column: Column) -> Status:
        place = self.table.tab.cell(column.rows[column.cells.index(text)], column.label)
        answer = self.marks.meaning(text, ALONE[::-1], place)
        return next((status for status in Status if status == answer), Status.FINISHED)

    def _check_agreement(self, column: Column, race: RaceColumns, places: Sequence[Figure]) -> None:
        """Refuse "DNF" beside "finished". "NC" beside "retired" only says that it has no place."""
        for line, place in enumerate(places if column.meaning is Role.STATUS else ()):
            is_out = place.number is None and place.status not in (None, Status.FINISHED)
            if is_out and status_word(said := column.cells[line]) is Status.FINISHED:
                template = _("the position says “%(position)s” but the status says “%(status)s”.")
                with located(self.table.tab.row(column.rows[line])):
                    raise Refusal(
                        "status_conflict", template, position=race.main.cells[line], status=said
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
