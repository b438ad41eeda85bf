"""xlsx, xls and ods files."""

import datetime as dt
import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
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
from league.sheets.files.archives import Archive, Merge, check_area, inspect
from league.sheets.files.confinement import confined
from league.sheets.files.tabs import Tab, filled_lines
from league.words import Refusal
from league.words import gettext_noop as _

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED: tuple[type[Exception], ...] = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    EOFError,
    OSError,
)
_DAMAGED += (RuntimeError, ValueError, OverflowError)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_tabs(file: str, content: bytes) -> list[Tab]:
    """Return the visible tabs that hold anything."""
    return confined(_read_tabs, file, content)


def _read_tabs(file: str, content: bytes) -> list[Tab]:
    tabs: list[Tab] = []
    cells_left = limits.FILE_CELLS
    try:
        archive = inspect(content) if content.startswith(_ZIP) else Archive(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(archive.content))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                room = limits.FILE_ROWS - sum(len(tab.lines) - 1 for tab in tabs)
                cells = book.get_sheet_by_name(sheet.name)
                height, width = (last + 1 for last in cells.end or (-1, -1))
                check_area(height, width, cells_left)
                cells_left -= height * width
                rows = _rows(cells, archive.merges.get(sheet.name, ()))
                if lines := filled_lines(rows, room):
                    tabs.append(Tab(file, tidy(sheet.name), lines))
    except BaseException as error:
        # The reader's panics have no class that can be imported.
        if not (isinstance(error, _DAMAGED) or type(error).__name__ == "PanicException"):
            raise
        raise Refusal(
            "unreadable_workbook",
            _("the workbook is damaged or has a password. Open it and save a plain copy."),
        ) from None
    return tabs


def _rows(sheet: CalamineSheet, merges: Iterable[Merge]) -> Iterator[tuple[int, list[str]]]:
    """Yield numbered rows one at a time, so that too many are refused before the rest are made."""
    if sheet.start is None:
        return
    # A cell merged downwards, such as a team beside its two drivers, belongs to each of its rows.
    starting = defaultdict(list)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or merges:
        if left == right:
            starting[top].append((left, bottom))
    carried: dict[int, tuple[str, int]] = {}
    # The reader gives the empty rows above the first cell, but not the columns to its left.
    margin = [""] * sheet.start[1]
    for index, values in enumerate(sheet.iter_rows()):
        # Merges alone make no row, or a few of them could stand for millions of cells.
        if values.count("") == len(values):
            continue
        row = margin + list(map(_text, values))
        carried = {column: each for column, each in carried.items() if index <= each[1]}
        for column, (text, _bottom) in carried.items():
            row[column] = text
        carried |= {c: (row[c], bottom) for c, bottom in starting.get(index, ()) if c < len(row)}
        yield index + 1, row


# Names repeat, and each is then kept once.
@lru_cache(maxsize=4096, typed=True)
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
