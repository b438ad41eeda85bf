"""The results file: one row for each driver in each race."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from operator import methodcaller
from typing import TypeVar

from league.names import checked_name, name_key
from league.scoring.points import Points
from league.scoring.rows import Kind, Row, Status
from league.sheets import cells, dates
from league.sheets.across import BARE_NUMBER_AND_NAME
from league.sheets.full_names import with_full_names
from league.sheets.headings import Column, Header, check_unique, column_named, numbered_round
from league.sheets.labels import Labels
from league.sheets.sheet import Event, Sheet, check_drivers, unused_columns
from league.sheets.tabs import Line, Tab
from league.words import Message, Refusal, located
from league.words import gettext_noop as _

T = TypeVar("T")

FILE_COLUMNS = tuple(Column)[: tuple(Column).index(Column.TOTAL)]
_LABELS = (Column.SIMULATED, Column.PROVISIONAL, Column.RESULT_NOTE)
_FILLED = Message("rounds_filled", _("a row with no round was put in the round above it."))


def fits(header: Header) -> bool:
    if Column.ROUND in header.columns:
        return True
    names_a_race = header.first(Column.RACE, Column.EVENT, Column.DATE) is not None
    return names_a_race and not any(map(numbered_round, header.line.cells))


def read(tab: Tab, header: Header, answers: Mapping[str, str]) -> Sheet:
    body = [line for line in tab.lines if line.number > header.line.number]
    header, body = with_full_names(header, body)
    columns = _columns(tab, header, body)
    lines = [line for line in body if _is_result(line, columns)]
    notes = unused_columns(header.line, lines, set(columns.values()))
    written = {line.cell(columns.get(Column.DATE)) for line in lines}
    with located(tab.place):
        order = dates.day_order(written, answers)
    reader = _Reader(tab, header, columns, order, needs_dates=answers.get("dates") != dates.IGNORE)
    if Column.ROUND in columns:
        lines, filled = _fill_rounds(lines, columns[Column.ROUND])
        notes += filled
    else:
        lines, filled = _fill_races(lines, columns.get(Column.EVENT), columns.get(Column.DATE))
        notes += filled
        reader.count_rounds(lines)
        notes.append(
            Message(
                "rounds_counted", _("there is no round column, so races were numbered in order.")
            )
        )
    if reader.needs_dates and any(
        not cells.is_blank(text) and dates.is_incomplete(text) for text in written
    ):
        notes.append(
            Message("dates_left_out", _("a date with no year, or not yet fixed, was left out."))
        )
    reader.check_limits(lines)
    rows = [reader.row(line) for line in lines]
    events: dict[int, Event] = {}
    # A round takes its name and date from its race, rather than from its sprint.
    for row, line in sorted(
        zip(rows, lines, strict=True), key=lambda pair: pair[0].kind != Kind.RACE
    ):
        events[row.round] = reader.event(line, events.get(row.round, Event()))
    labelled = [columns[column] for column in _LABELS if column in columns]
    labels = {line.number: reader.labels(line) for line in lines if any(map(line.cell, labelled))}
    return Sheet(tab, rows, events, (), frozenset(columns), notes, Column.ROUND in columns, labels)


def _columns(tab: Tab, header: Header, body: Sequence[Line]) -> dict[Column, int]:
    found: dict[Column, int | None] = {column: header.first(column) for column in FILE_COLUMNS}
    found[Column.DRIVER] = header.driver
    found[Column.POSITION] = header.first(Column.POSITION, Column.RESULT)
    result = header.first(Column.RESULT)
    # Beside a position, "Result" may say how the race ended.
    if found[Column.STATUS] is None and result not in (None, found[Column.POSITION]):
        written = _written(body, header, result)
        found[Column.STATUS] = result if written and all(map(cells.status_word, written)) else None
    # "Round" and "Race" hold the round's number in one club's sheet, and its name in another's.
    if found[Column.EVENT] is None and _are_names(_written(body, header, found[Column.ROUND])):
        found[Column.EVENT], found[Column.ROUND] = found[Column.ROUND], None
    if (race := header.first(Column.RACE)) is not None:
        written = _written(body, header, race)
        numbered = written and not _are_names(written)
        meant = Column.ROUND if numbered and found[Column.ROUND] is None else Column.EVENT
        found[meant] = race if found[meant] is None else found[meant]
    columns = {column: index for column, index in found.items() if index is not None}
    check_unique(tab, header, set(columns.values()))
    for column in (Column.DRIVER, Column.POSITION):
        if column not in columns:
            with located(tab.row(header.line.number)):
                raise missing_column(column)
    return columns


def _written(body: Sequence[Line], header: Header, index: int | None) -> set[str]:
    """What a column says beside the drivers."""
    written = {line.cell(index) for line in body if line.cell(header.driver)}
    return written - {"", header.line.cell(index)}


def _are_names(texts: Collection[str]) -> bool:
    """One plain number makes the rest slips. "24 Hours" is a name, unless all start that way."""
    numbered = [text for text in texts if numbered_round(text) or cells.is_score(text)]
    return len(numbered) < len(texts) and all(map(BARE_NUMBER_AND_NAME.match, numbered))


def missing_column(column: Column) -> Refusal:
    template = _(
        "there is no “%(column)s” column. A results file needs round, driver and position, "
        "or a driver a row and a column for each round."
    )
    return Refusal("missing_column", template, column=str(column))


def _is_result(line: Line, columns: Mapping[Column, int]) -> bool:
    """Headings that come again, titles between rounds and a row of sums are not results."""
    driver, position = line.cell(columns[Column.DRIVER]), line.cell(columns[Column.POSITION])
    if column_named(position) in (Column.POSITION, Column.RESULT) and column_named(driver):
        return False
    filled = [cell for cell in line.cells if cell]
    if not driver and not position and len(filled) == 1:
        return False
    # Total is also a sponsor.
    if driver and position and filled[0] == line.cell(columns.get(Column.TEAM)):
        return True
    summed = filled[0].casefold() in ("total", "totals", "totaux")
    return not (summed and (not driver or not numbered_round(line.cell(columns.get(Column.ROUND)))))


def _fill_rounds(lines: list[Line], column: int) -> tuple[list[Line], list[Message]]:
    """Where each round is written only on its first row, the rows below belong to it."""
    written = Counter(line.cell(column) for line in lines)
    if not written.pop("", 0) or not lines[0].cell(column) or max(written.values()) > 1:
        return lines, []
    filled, number = [], ""
    for line in lines:
        number = line.cell(column) or number
        filled.append(line.with_cells({column: number}))
    return filled, [_FILLED]


def _fill_races(
    lines: list[Line], name: int | None, date: int | None
) -> tuple[list[Line], list[Message]]:
    """The same for a race's name and date, which are then all that tells the rounds apart."""
    filled = lines[:1]
    for line in lines[1:]:
        above = {n: filled[-1].cell(n) for n in (name, date) if n is not None}
        gaps = {n: text for n, text in above.items() if text and not line.cell(n)}
        same = all(name_key(line.cell(n)) in ("", name_key(text)) for n, text in above.items())
        filled.append(line.with_cells(gaps) if same else line)
    return filled, [_FILLED] if filled != lines else []


class _Reader:
    def __init__(
        self,
        tab: Tab,
        header: Header,
        columns: Mapping[Column, int],
        order: str,
        *,
        needs_dates: bool,
    ) -> None:
        self.tab, self.header, self.columns = tab, header, columns
        self.order, self.needs_dates = order, needs_dates
        self.counted: dict[tuple[str, str], int] = {}

    def count_rounds(self, lines: Sequence[Line]) -> None:
        """Number the races by their dates, or as they first appear."""
        races = list(dict.fromkeys(map(self._race, lines)))
        days = {race: day for race in races if (day := dates.to_date(race[1], self.order))}
        if len(days) == len(races):
            races.sort(key=days.__getitem__)
        kinds = ((line, self._read(line, Column.KIND, cells.kind)) for line in lines)
        main = {self._race(line) for line, kind in kinds if kind is Kind.RACE}
        # A sprint on the day before belongs to the race of the same name.
        sprints = {
            sprint: race
            for sprint, race in pairwise(races)
            if sprint not in main and race in main and sprint[0] and sprint[0] == race[0]
        }
        rounds = (race for race in races if race not in sprints)
        self.counted = {race: number for number, race in enumerate(rounds, start=1) if any(race)}
        self.counted |= {sprint: self.counted[race] for sprint, race in sprints.items()}

    def _race(self, line: Line) -> tuple[str, str]:
        name, date = (line.cell(self.columns.get(column)) for column in (Column.EVENT, Column.DATE))
        return name_key(name), date

    def _round(self, line: Line) -> int:
        if Column.ROUND in self.columns:
            return self._read(line, Column.ROUND, cells.round_number)
        with located(self.tab.row(line.number)):
            return cells.round_number(str(self.counted.get(self._race(line), "")))

    def check_limits(self, lines: Sequence[Line]) -> None:
        """Ahead of the rows, which take seconds to read in the largest file."""
        driver, round_ = self.columns[Column.DRIVER], self.columns.get(Column.ROUND)
        names = _first_of_each(lines, lambda line: line.cell(driver))
        named = ((line.number, text) for text, line in names.items() if not cells.is_blank(text))
        check_drivers(self.tab, named)
        race = self._race if round_ is None else methodcaller("cell", round_)
        for line in _first_of_each(lines, race).values():
            try:
                self._round(line)
            except Refusal as refusal:
                # Any other fault is told in its turn, from the top of the file.
                if refusal.code == "too_many_rounds":
                    raise

    def row(self, line: Line) -> Row:
        self._check_width(line)
        position, implied = self._read(line, Column.POSITION, cells.outcome)
        stated = self._read(line, Column.STATUS, cells.status)
        # "NC" beside "retired" only says that the car was not classified.
        if implied and stated and implied not in (stated, Status.FINISHED):
            with located(self.tab.row(line.number)):
                raise Refusal(
                    "status_conflict",
                    _("the position says “%(position)s” but the status says “%(status)s”."),
                    position=line.cell(self.columns[Column.POSITION]),
                    status=line.cell(self.columns[Column.STATUS]),
                )
        return Row(
            round=self._round(line),
            driver=self._read(line, Column.DRIVER, cells.name),
            position=position,
            team=self._read(line, Column.TEAM, cells.optional_name),
            status=stated or implied or Status.FINISHED,
            kind=self._read(line, Column.KIND, cells.kind),
            table=self._read(line, Column.TABLE, cells.optional_name),
            pole=self._read(line, Column.POLE, cells.mark),
            fastest_lap=self._read(line, Column.FASTEST_LAP, cells.mark),
            reserve=self._read(line, Column.RESERVE, cells.mark),
            grid=self._read(line, Column.GRID, cells.grid_slot),
            laps=self._read(line, Column.LAPS, cells.count),
            given_points=self._read(line, Column.GIVEN_POINTS, _optional_points),
            source=line.number,
        )

    def labels(self, line: Line) -> Labels:
        return Labels(
            simulated=self._read(line, Column.SIMULATED, _optional_mark),
            provisional=self._read(line, Column.PROVISIONAL, _optional_mark),
            result_note=self._read(line, Column.RESULT_NOTE, cells.note) or None,
        )

    def event(self, line: Line, known: Event) -> Event:
        date = known.date
        if (
            self.needs_dates
            and not date
            and not dates.is_incomplete(line.cell(self.columns.get(Column.DATE)))
        ):
            date = self._read(line, Column.DATE, lambda text: dates.read_date(text, self.order))
        name = known.name or self._read(
            line, Column.EVENT, lambda text: text and checked_name(text)
        )
        return Event(name, date)

    def _read(self, line: Line, column: Column, reader: Callable[[str], T]) -> T:
        index = self.columns.get(column)
        try:
            return reader(line.cell(index))
        except Refusal:
            with located(self.tab.cell(line.number, self.header.line.cell(index))):
                raise

    def _check_width(self, line: Line) -> None:
        """A name with an unquoted comma pushes the cells after it into the wrong columns."""
        if not self.tab.name and len(line.cells) > len(self.header.line.cells):
            with located(self.tab.row(line.number)):
                raise Refusal(
                    "row_too_long",
                    _(
                        "“%(text)s” stands past the last heading. Give its column a heading, or "
                        "put quotation marks round any name that holds a comma."
                    ),
                    text=line.cells[-1][:40],
                )


def _first_of_each(lines: Sequence[Line], key: Callable[[Line], T]) -> dict[T, Line]:
    firsts: dict[T, Line] = {}
    for line in lines:
        firsts.setdefault(key(line), line)
    return firsts


def _optional_mark(text: str) -> bool | None:
    return None if cells.is_blank(text) else cells.mark(text)


def _optional_points(text: str) -> Points | None:
    return None if cells.is_blank(text) else cells.points(text)
