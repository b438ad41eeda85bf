"""What one season's part of a file was understood to hold."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from league import limits
from league.names import name_key
from league.scoring.rows import HeatKey, Row, RowRefusal, Side, by_heat
from league.scoring.rules import Rules, Ruling, Scoring, Total
from league.scoring.standings import check_rows
from league.sheets.files.tabs import Tab
from league.sheets.rows.labels import PLAIN, Labels, agreed
from league.sheets.tables.columns import Column
from league.words import Message, Refusal, located
from league.words import gettext_noop as _


@dataclass(frozen=True, slots=True)
class Event:
    name: str = ""
    date: dt.date | None = None
    circuit: str = field(default="", compare=False)


@dataclass(frozen=True)
class Sheet:
    tab: Tab
    rows: Sequence[Row] = ()
    events: Mapping[int, Event] = field(default_factory=dict)
    totals: Sequence[Total] = ()
    # A column that is not there says nothing, which is not the same as one left empty.
    columns: frozenset[str] = frozenset()
    notes: Sequence[Message] = ()
    # False if the rounds had only names or dates, and their numbers were counted.
    numbered: bool = True
    # By the number of each line that fills in one of those columns.
    labels: Mapping[int, Labels] = field(default_factory=dict)
    # From columns of bonuses and penalties. Each has its column's role as its reason.
    rulings: Sequence[Ruling] = ()
    # The scoring that its totals or points follow, if that is not the season's.
    own_rules: Rules | None = None
    # The teams that only one cell names, so that a slip in it is in every round.
    teams_written_once: frozenset[str] = frozenset()
    # The answers that it was read by, for the league to remember.
    answers: Mapping[str, str] = field(default_factory=dict)

    def checked_rows(self, scoring: Scoring) -> list[Row]:
        """Return the rows, checked under these rules. A refusal names the row in the file."""
        check_drivers(self.tab, ((row.source, row.driver) for row in self.rows))
        try:
            check_rows(self.rows, scoring)
            self.heat_labels()
        except RowRefusal as refusal:
            with located(self.tab.row(refusal.row.source)):
                raise
        return list(self.rows)

    def meetings(self, side: Side) -> list[list[str]]:
        """Return its names in groups, such as heats, whose members are not one another."""
        once = self.teams_written_once if side is Side.TEAM else frozenset()
        heats = (rows for _key, rows in sorted(by_heat(self.rows).items()))
        named = [
            [name for row in rows if (name := row.name(side)) and name not in once]
            for rows in heats
        ]
        return [*named, *([name] for name in sorted(once))]

    def heat_labels(self) -> dict[HeatKey, Labels]:
        """Return what the sheet says of each heat. A column that is left empty says no."""
        empty = Labels(**{key: no for key, no in PLAIN.stated().items() if key in self.columns})
        heats = by_heat(self.rows)
        return {key: agreed(rows, self.labels).over(empty) for key, rows in heats.items()}


def check_drivers(tab: Tab, names: Iterable[tuple[int, str]]) -> None:
    """Refuse more drivers than the limit. Each name comes with the number of its row."""
    keys: set[str] = set()
    for number, name in names:
        keys.add(name_key(name))
        if len(keys) > limits.DRIVERS:
            with located(tab.row(number)):
                raise too_many_drivers()


def too_many_drivers() -> Refusal:
    template = _("a season may have at most %(limit)s drivers.")
    return Refusal("too_many_drivers", template, limit=limits.DRIVERS)


def unused_columns(columns: Iterable[Column]) -> list[Message]:
    """Return a note of those of these columns that hold something."""
    unused = [*dict.fromkeys(column.label for column in columns if column.values and column.number)]
    template = _("these columns were not used: %(headings)s.")
    return [Message("unused_columns", template, headings=", ".join(unused[:20]))] if unused else []
