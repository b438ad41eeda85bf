"""xlsx, xls and ods files."""

import datetime as dt
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO
from xml.parsers import expat

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from league import limits
from league.names import tidy
from league.sheets.tabs import Tab, filled_lines
from league.words import Refusal
from league.words import gettext_noop as _

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>(?!</)')
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_tabs(file: str, content: bytes) -> list[Tab]:
    """The visible tabs that hold anything."""
    tabs: list[Tab] = []
    try:
        if content.startswith(_ZIP):
            _check_unpacked(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                room = limits.FILE_ROWS - sum(len(tab.lines) - 1 for tab in tabs)
                if lines := filled_lines(_rows(book.get_sheet_by_name(sheet.name)), room):
                    tabs.append(Tab(file, tidy(sheet.name), lines))
    except (*_DAMAGED, RuntimeError, ValueError):
        raise Refusal(
            "unreadable_workbook",
            _("the workbook is damaged or has a password. Open it and save a plain copy."),
        ) from None
    return tabs


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    # A cell merged downwards, such as a team beside its two drivers, belongs to each of its rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return enumerate(rows, start=1)


def _text(value: object) -> str:
    match value:
        case str():
            return value and tidy(value)
        case float():
            # A spreadsheet shows 15 digits; the rest is binary noise from its formulas.
            return f"{value:.15g}"
        case dt.datetime():
            return value.date().isoformat()
    return str(value)


def _check_unpacked(content: bytes) -> None:
    """A small file can ask for gigabytes, by packing well or by placing one cell far away."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
            raise Refusal(
                "unpacks_too_large",
                _("the workbook unpacks to more than the limit of %(limit)s MB. Split it."),
                limit=limits.UNPACKED_BYTES // 1_000_000,
            )
        for member in archive.infolist():
            with archive.open(member) as part:
                measure = _measure_ods if member.filename == "content.xml" else _measure_xlsx
                measure(part)


def _check_area(rows: int, columns: int) -> None:
    if rows * columns > limits.FILE_CELLS:
        raise Refusal(
            "too_many_cells",
            _(
                "a tab reaches row %(rows)s and column %(columns)s, past the limit of %(limit)s "
                "cells. Delete any stray cell far from the table."
            ),
            rows=rows,
            columns=columns,
            limit=f"{limits.FILE_CELLS:,}",
        )


def _measure_xlsx(part: IO[bytes]) -> None:
    rows = columns = 0
    tail = b""
    while chunk := part.read(1 << 20):
        if cells := _FILLED_CELL.findall(tail + chunk):
            rows = max(rows, *(int(row) for _letters, row in cells))
            letters = max((letters for letters, _row in cells), key=lambda text: (len(text), text))
            columns = max(columns, sum((c - 64) * 26**n for n, c in enumerate(letters[::-1])))
            _check_area(rows, columns)
        tail = chunk[-200:]


def _measure_ods(part: IO[bytes]) -> None:
    row = column = widest = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, widest
        if tag == "table:table":
            row = widest = 0
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                widest = max(widest, column)
                _check_area(row, widest)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.ParseFile(part)
