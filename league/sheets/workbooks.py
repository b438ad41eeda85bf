"""xlsx, xls and ods files."""

import datetime as dt
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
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
from league.sheets.archives import Archive, Merge, inspect
from league.sheets.tabs import Tab, filled_lines
from league.words import Refusal
from league.words import gettext_noop as _

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_tabs(file: str, content: bytes) -> list[Tab]:
    """The visible tabs that hold anything."""
    tabs: list[Tab] = []
    try:
        archive = inspect(content) if content.startswith(_ZIP) else Archive(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(archive.content))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                room = limits.FILE_ROWS - sum(len(tab.lines) - 1 for tab in tabs)
                rows = _rows(book.get_sheet_by_name(sheet.name), archive.merges.get(sheet.name, ()))
                if lines := filled_lines(rows, room):
                    tabs.append(Tab(file, tidy(sheet.name), lines))
    except (*_DAMAGED, RuntimeError, ValueError):
        raise Refusal(
            "unreadable_workbook",
            _("the workbook is damaged or has a password. Open it and save a plain copy."),
        ) from None
    return tabs


def _rows(sheet: CalamineSheet, merges: Iterable[Merge]) -> Iterator[tuple[int, list[str]]]:
    rows = [[_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
    # A cell merged downwards, such as a team beside its two drivers, belongs to each of its rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or merges:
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
