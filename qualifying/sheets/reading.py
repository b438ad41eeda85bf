"""The one way in for a qualifying sheet."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from engine.cars import STANDARD
from engine.laps import NotedLap
from engine.tyres import Tyres, grip
from league import limits
from league.names import name_key, plain_words
from league.sheets import cells as names
from league.sheets.reading import open_tabs
from league.sheets.sheet import too_many_drivers, unused_columns
from league.sheets.tabs import Line
from league.words import Message, Refusal, located
from league.words import gettext_noop as _
from qualifying.sheets import cells
from qualifying.sheets.headings import Column, Header, column_named, find_header
from qualifying.sheets.times import read_time

T = TypeVar("T")

# What stands at the head of a row that sums up the others.
_SUMMARY = re.compile(
    r"totals?|totaux|totales|sum|somme|suma|average|moyenne|media|promedio"
    r"|(?:best|fastest) (?:time|lap|total)|meilleur (?:temps|tour|total)|mejor (?:tiempo|vuelta)"
)
# People write "crash" or "DNS" where a figure would have gone.
_FIGURES = (Column.ROLLS, Column.OVERSHOT, Column.PENALTIES, Column.TIME, Column.TOTAL)


@dataclass(frozen=True, slots=True)
class SheetRow:
    driver: str
    # None if the driver did not run.
    lap: NotedLap | None
    # None where the sheet does not say.
    tyres: Tyres | None
    engine: int | None
    marshal: str
    total: int | None
    place: Message

    def checked_lap(self, *, wet: bool, tyres: Tyres = Tyres.HARD) -> NotedLap | None:
        """The lap, once its figures are known to agree. `tyres` hold if the sheet names none."""
        if self.lap is None:
            return None
        lap = replace(self.lap, tyres=self.tyres or tyres, engine=self.engine or STANDARD.engine)
        worked_out = lap.overshot * grip(lap.tyres, wet=wet).factor
        with located(self.place):
            kinds = [self.tyres] if self.tyres else list(Tyres)
            possible = [lap.overshot * grip(kind, wet=wet).factor for kind in kinds]
            if lap.overshot and lap.penalties not in (None, *possible):
                template = _(
                    "the penalties are %(given)s, but the cells overshot make %(worked_out)s on "
                    "these tyres in this weather. Correct one of them."
                )
                raise Refusal(
                    "penalties_differ", template, given=lap.penalties, worked_out=worked_out
                )
            penalties = worked_out if lap.penalties is None else lap.penalties
            if self.total is None or lap.failure or lap.rolls is None:
                return lap
            if lap.penalties is None and not lap.overshot and self.total >= lap.rolls:
                return replace(lap, penalties=self.total - lap.rolls)
            if self.total != lap.rolls + penalties:
                template = _("the total is %(total)s, but the rolls and penalties make %(sum)s.")
                raise Refusal(
                    "total_differs", template, total=self.total, sum=lap.rolls + penalties
                )
        return lap


@dataclass(frozen=True)
class QualifyingSheet:
    # In running order.
    rows: Sequence[SheetRow]
    notes: Sequence[Message]


def second_row(driver: str) -> Refusal:
    template = _("%(driver)s has a second row. Each driver runs once, so keep one.")
    return Refusal("driver_twice", template, driver=driver)


def read_sheet(file: str, content: bytes, answers: Mapping[str, str]) -> QualifyingSheet:
    tabs = open_tabs(file, content, answers)
    if wanted := answers.get("tab"):
        tabs = [tab for tab in tabs if name_key(tab.name) == name_key(wanted)]
        if not tabs:
            with located(file):
                raise Refusal("no_such_tab", _("there is no tab “%(tab)s”."), tab=wanted)
    header = find_header(tabs)
    tab = header.tab
    below = [line for line in tab.lines if line.number > header.line.number]
    lines = [line for line in below if _is_a_driver(line, header)]
    if not lines:
        with located(tab.row(header.line.number)):
            raise Refusal("no_rows", _("there are no drivers below these headings."))
    if len(lines) > limits.DRIVERS:
        with located(tab.row(lines[limits.DRIVERS].number)):
            raise too_many_drivers()
    rows: dict[str, SheetRow] = {}
    for run, line in enumerate(_in_running_order(lines, header), start=1):
        row = _row(line, header, run)
        if rows.setdefault(name_key(row.driver), row) is not row:
            with located(row.place):
                raise second_row(row.driver)
    notes = unused_columns(header.line, lines, set(header.columns.values()))
    notes = [note.at(tab.place) for note in notes]
    for line in lines:
        if _lacks_rolls(line, header):
            template = _("there are no rolls, so this driver counts as not having run.")
            notes.append(Message("no_rolls", template).at(tab.row(line.number)))
    return QualifyingSheet(list(rows.values()), notes)


def _is_a_driver(line: Line, header: Header) -> bool:
    """Headings that come again, a remark, a spare row of a form and a row of sums are not."""
    driver, rolls = (line.cell(header.columns[c]) for c in (Column.DRIVER, Column.ROLLS))
    filled = [cell for cell in line.cells if cell]
    if column_named(driver) is Column.DRIVER and column_named(rolls) is Column.ROLLS:
        return False
    if not rolls and len(filled) == 1 and (not driver or ":" in driver):
        return False
    figures = [line.cell(header.columns.get(column)) for column in (*_FIGURES, Column.FAILURE)]
    if names.is_blank(driver) and not any(text.strip("0:.,-") for text in figures):
        return False
    return not _SUMMARY.fullmatch(" ".join(plain_words((driver or filled[0])[:40])))


def _lacks_rolls(line: Line, header: Header) -> bool:
    """Whether there are signs of a lap in a row that has none."""
    figures = "".join(line.cell(header.columns.get(column)) for column in _FIGURES)
    return bool(re.search("[1-9]", figures)) and not _row(line, header, 0).lap


def _read(line: Line, header: Header, column: Column, reader: Callable[[str], T]) -> T:
    index = header.columns.get(column)
    with located(header.tab.cell(line.number, header.line.cell(index))):
        return reader(line.cell(index))


def _in_running_order(lines: list[Line], header: Header) -> list[Line]:
    numbered: dict[int, Line] = {}
    others = []
    for line in lines:
        run = _read(line, header, Column.RUN, _run_number)
        if run is None:
            others.append(line)
        elif numbered.setdefault(run, line) is not line:
            with located(header.tab.row(line.number)):
                template = _("run %(run)s is in row %(row)s too. Give each driver their own.")
                raise Refusal("run_twice", template, run=run, row=numbered[run].number)
    if numbered and (ran := next((each for each in others if _row(each, header, 0).lap), None)):
        with located(header.tab.row(ran.number)):
            raise Refusal("no_run", _("this lap has no run number, though others do. Give it one."))
    return [numbered[run] for run in sorted(numbered)] + others


def _run_number(text: str) -> int | None:
    return None if cells.is_empty(text) or cells.did_not_run(text) else names.count(text)


def _row(line: Line, header: Header, run: int) -> SheetRow:
    place = header.tab.row(line.number)
    if not header.tab.name and len(line.cells) > len(header.line.cells):
        with located(place):
            template = _(
                "“%(text)s” stands past the last heading. Put quotation marks round any name or "
                "time that holds a comma."
            )
            raise Refusal("row_too_long", template, text=line.cells[-1][:40])
    said = [line.cell(header.columns.get(column)) for column in _FIGURES]
    implied = next(filter(None, map(cells.failure_word, said)), None)

    def read(column: Column, reader: Callable[[str], T]) -> T:
        return _read(line, header, column, reader)

    def figure(column: Column, reader: Callable[[str], int | None]) -> int | None:
        return read(column, lambda text: None if _is_a_word(text) else reader(text))

    lap = NotedLap(
        run=run,
        rolls=figure(Column.ROLLS, cells.whole) or None,
        overshot=figure(Column.OVERSHOT, cells.whole) or 0,
        penalties=figure(Column.PENALTIES, cells.whole),
        time=figure(Column.TIME, read_time),
        failure=read(Column.FAILURE, lambda t: None if cells.did_not_run(t) else cells.failure(t))
        or implied,
        engine_rolls=read(Column.ENGINE_ROLLS, cells.dice),
        debris_rolls=read(Column.DEBRIS_ROLLS, cells.dice),
    )
    status = line.cell(header.columns.get(Column.FAILURE))
    if lap.rolls and cells.did_not_run(status):
        with located(place):
            template = _("“%(text)s” means no lap, but there are rolls. Remove one or the other.")
            raise Refusal("ran_after_all", template, text=status[:40])
    first_name = line.cell(header.columns.get(Column.FIRST_NAME))
    return SheetRow(
        driver=read(Column.DRIVER, lambda text: names.name(f"{first_name} {text}".strip())),
        lap=lap if lap.rolls or lap.failure else None,
        tyres=read(Column.TYRES, lambda t: None if cells.did_not_run(t) else cells.tyres(t)),
        engine=read(Column.ENGINE, lambda text: cells.whole(text, least=1)),
        marshal=read(Column.MARSHAL, names.optional_name),
        total=figure(Column.TOTAL, cells.whole),
        place=place,
    )


def _is_a_word(text: str) -> bool:
    return cells.is_empty(text) or cells.did_not_run(text) or bool(cells.failure_word(text))
