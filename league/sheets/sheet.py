"""What one tab was understood to hold."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from league import limits
from league.names import name_key
from league.scoring.rows import HeatKey, Row, RowRefusal, by_heat
from league.scoring.rules import Scoring, Total
from league.scoring.standings import check_rows
from league.sheets.headings import Column
from league.sheets.labels import PLAIN, Labels, agreed
from league.sheets.tabs import Line, Tab
from league.words import Message, Refusal, located
from league.words import gettext_noop as _


@dataclass(frozen=True, slots=True)
class Event:
    name: str = ""
    date: dt.date | None = None


@dataclass(frozen=True)
class Sheet:
    tab: Tab
    rows: Sequence[Row] = ()
    events: Mapping[int, Event] = field(default_factory=dict)
    totals: Sequence[Total] = ()
    # A column that is not there says nothing, which is not the same as one left empty.
    columns: frozenset[Column] = frozenset()
    notes: Sequence[Message] = ()
    # False if the rounds had only names or dates, and their numbers were counted.
    numbered: bool = True
    # By the number of each line that fills in one of those columns.
    labels: Mapping[int, Labels] = field(default_factory=dict)

    def checked_rows(self, scoring: Scoring) -> list[Row]:
        """The rows to score under these rules. A refusal names the row in the file."""
        check_drivers(self.tab, ((row.source, row.driver) for row in self.rows))
        try:
            check_rows(self.rows, scoring)
            self.heat_labels()
        except RowRefusal as refusal:
            with located(self.tab.row(refusal.row.source)):
                raise
        return list(self.rows)

    def heat_labels(self) -> dict[HeatKey, Labels]:
        """Return what the sheet says of each heat. A column that is left empty says no."""
        empty = Labels(**{key: no for key, no in PLAIN.stated().items() if key in self.columns})
        heats = by_heat(self.rows)
        return {key: agreed(rows, self.labels).over(empty) for key, rows in heats.items()}


def joined_rows(parts: Iterable[tuple[Sheet, Sequence[Row]]]) -> list[Row]:
    """The rows of several tabs as one season's."""
    joined: list[Row] = []
    heats: set[HeatKey] = set()
    for sheet, rows in parts:
        own = {row.heat for row in rows}
        if twice := heats & own:
            with located(sheet.tab.place):
                template = _("round %(round)s is in another tab too. Take one tab for each season.")
                raise Refusal("heat_twice", template, round=min(twice)[0])
        heats |= own
        joined += rows
    return joined


def joined_totals(sheets: Iterable[Sheet]) -> list[Total]:
    joined: list[Total] = []
    for sheet in sheets:
        if {total.side for total in joined} & {total.side for total in sheet.totals}:
            with located(sheet.tab.place):
                template = _("another tab has such totals too. Take one tab for each season.")
                raise Refusal("totals_twice", template)
        joined += sheet.totals
    return joined


def check_drivers(tab: Tab, names: Iterable[tuple[int, str]]) -> None:
    """Each name comes with the number of its row."""
    keys: set[str] = set()
    for number, name in names:
        keys.add(name_key(name))
        if len(keys) > limits.DRIVERS:
            with located(tab.row(number)):
                raise too_many_drivers()


def too_many_drivers() -> Refusal:
    template = _("a season may have at most %(limit)s drivers.")
    return Refusal("too_many_drivers", template, limit=limits.DRIVERS)


def unused_columns(
    headings: Line, lines: Sequence[Line], used: Collection[int | None]
) -> list[Message]:
    """A note of every column that holds something and was not read."""
    width = max((len(line.cells) for line in lines), default=0)
    unused = [
        headings.cell(index) or f"#{index + 1}"
        for index in range(width)
        if index not in used and any(line.cell(index) for line in lines)
    ]
    template = _("these columns were not used: %(headings)s.")
    return [Message("unused_columns", template, headings=", ".join(unused[:20]))] if unused else []
