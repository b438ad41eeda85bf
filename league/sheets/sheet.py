"""What one tab was understood to hold."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from league import limits
from league.names import name_key
from league.scoring.points import Points
from league.scoring.rows import HeatKey, Row, RowRefusal, Side, by_heat
from league.scoring.rules import Scoring
from league.scoring.standings import check_rows
from league.sheets.tabs import Tab
from league.words import Message, Refusal, located
from league.words import gettext_noop as _


@dataclass(frozen=True, slots=True)
class Event:
    name: str = ""
    date: dt.date | None = None


@dataclass(frozen=True, slots=True)
class Total:
    """One line of a table that the club worked out itself."""

    side: Side
    name: str
    points: Points
    position: int | None
    team: str = ""
    # False if the club gave no positions, and they were counted from the points.
    ranked: bool = True


@dataclass(frozen=True)
class Sheet:
    tab: Tab
    rows: Sequence[Row] = ()
    events: Mapping[int, Event] = field(default_factory=dict)
    totals: Sequence[Total] = ()
    # False if there is no team column, which is not the same as one left empty.
    has_teams: bool = False
    notes: Sequence[Message] = ()

    def checked_rows(self, scoring: Scoring) -> list[Row]:
        """The rows to score under these rules. A refusal names the row in the file."""
        drivers: set[str] = set()
        for row in self.rows:
            drivers.add(name_key(row.driver))
            if len(drivers) > limits.DRIVERS:
                with located(self.tab.row(row.source)):
                    raise too_many_drivers()
        rows = [row for heat in by_heat(self.rows).values() for row in _with_places(heat, scoring)]
        try:
            check_rows(rows, scoring)
        except RowRefusal as refusal:
            with located(self.tab.row(refusal.row.source)):
                raise
        return rows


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


def too_many_drivers() -> Refusal:
    template = _("a season may have at most %(limit)s drivers.")
    return Refusal("too_many_drivers", template, limit=limits.DRIVERS)


def _with_places(heat: list[Row], scoring: Scoring) -> list[Row]:
    """Points that can only be one finishing order give that order, for the tie-breaks."""
    if any(row.given_points is None or row.position for row in heat):
        return heat
    scale = scoring.drivers.race_scale(len(heat))
    given = Counter(row.given_points for row in heat if row.given_points)
    if any(times > 1 or scale.count(points) != 1 for points, times in given.items()):
        return heat
    return [
        replace(row, position=scale.index(row.given_points) + 1) if row.given_points else row
        for row in heat
    ]


def unused_columns(headings: Sequence[str]) -> list[Message]:
    template = _("these columns were not used: %(headings)s.")
    return [Message("unused_columns", template, headings=", ".join(headings[:20]))] * bool(headings)
