"""Tables as CSV and xlsx, in which a name such as =1+1 stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from league.scoring.points import lossless
from league.scoring.rows import HeatKey, Row, finishing_order
from league.sheets.delimited import guard_formula
from league.sheets.headings import Column
from league.sheets.labels import PLAIN, Labels
from league.sheets.row_a_car import FILE_COLUMNS
from league.sheets.sheet import Event

Cell = str | int | float | None
# An import keeps what a file has no column for, so a yes-or-no column is never left out.
_WHEN_USED = (Column.TABLE, Column.LAPS, Column.GIVEN_POINTS, Column.RESULT_NOTE)


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def results_table(
    rows: Iterable[Row], events: Mapping[int, Event], labels: Mapping[HeatKey, Labels]
) -> Table:
    ordered = sorted(rows, key=lambda row: (row.heat, finishing_order(row)))
    records = [_record(row, events[row.round], labels.get(row.heat, PLAIN)) for row in ordered]
    columns = [
        column
        for column in FILE_COLUMNS
        if column not in _WHEN_USED or any(record[column] is not None for record in records)
    ]
    return Table(list(map(str, columns)), [[record[c] for c in columns] for record in records])


def _record(row: Row, event: Event, labels: Labels) -> dict[Column, Cell]:
    return {
        Column.ROUND: row.round,
        Column.EVENT: event.name,
        Column.KIND: str(row.kind),
        Column.DATE: event.date.isoformat() if event.date else None,
        Column.DRIVER: row.driver,
        Column.TEAM: row.team,
        Column.POSITION: row.position,
        Column.STATUS: str(row.status),
        Column.GRID: row.grid,
        Column.POLE: "yes" if row.pole else None,
        Column.FASTEST_LAP: "yes" if row.fastest_lap else None,
        Column.TABLE: row.table or None,
        Column.RESERVE: "yes" if row.reserve else None,
        Column.LAPS: row.laps,
        Column.GIVEN_POINTS: None if row.given_points is None else lossless(row.given_points),
        Column.SIMULATED: "yes" if labels.simulated else None,
        Column.PROVISIONAL: "yes" if labels.provisional else None,
        Column.RESULT_NOTE: labels.result_note or None,
    }


def to_csv(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(table.headings)
    writer.writerows(
        [guard_formula(cell) if isinstance(cell, str) else cell for cell in row]
        for row in table.rows
    )
    return text.getvalue()


def to_xlsx(tables: Mapping[str, Table]) -> bytes:
    import pandas as pd  # noqa: PLC0415 - it takes half a second, and few requests need it

    content = io.BytesIO()
    with pd.ExcelWriter(content, engine="xlsxwriter") as book:
        for name, table in tables.items():
            tab = book.book.add_worksheet(name)
            tab.add_write_handler(str, _write_as_text)
            frame = pd.DataFrame(list(table.rows), columns=list(table.headings), dtype=object)
            frame.to_excel(book, sheet_name=name, index=False, freeze_panes=(1, 0))
            tab.autofit()
    return content.getvalue()


def _write_as_text(tab: Any, row: int, column: int, text: str, *style: object) -> Any:
    write = tab.write_string if text else tab.write_blank
    return write(row, column, text, *style)
