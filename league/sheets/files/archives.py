"""A look inside an xlsx or ods file, for what the workbook reader would choke on or leave out."""

import io
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import IO
from xml.parsers import expat

from league import limits
from league.sheets.files.tabs import too_many_rows
from league.words import Refusal, figure
from league.words import gettext_noop as _

# The top left and bottom right cells of a merged range, as (row, column) from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]

_CHUNK = 1 << 20
# Of a row that goes on into the next chunk, only the end matters.
_ROW_KEPT = 1 << 16
# One for each row that a file may have.
_MOST_MERGES = limits.FILE_ROWS
# These two hold in both formats. Text is in <v> or <t>, or in an ods file's <text:p>.
_ROW_END, _TEXT = b"row>", re.compile(rb">(?<=[vtp]>)[^<\s]")
_ADDRESS = re.compile(rb' r="([A-Z]{1,3})(\d{1,9})"')
_ODS_TAB = b"<table:table "
_MERGES = (b"mergeCell ", b":number-rows-spanned=")
# The reader gives a cell such as #N/A as empty, so it is retyped as the text that it shows.
_ERRORS_AS_TEXT = {
    b' t="e"': b' t="str"',
    b' office:string-value="" calcext:value-type="error"': b"",
}


@dataclass(frozen=True)
class Archive:
    content: bytes
    # By tab. Only for ods: the reader finds those of an xlsx itself.
    merges: Mapping[str, list[Merge]] = field(default_factory=dict)


def inspect(content: bytes) -> Archive:
    """Check and prepare an archive. Packing, or one far cell, lets a small file take gigabytes."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        _check_unpacked_size(archive)
        scan, ods = _Scan(), _Ods()
        for member in archive.infolist():
            # That folder holds cells of other workbooks, which are never read.
            if "externalLinks/" not in member.filename:
                with archive.open(member) as part:
                    scan.read(part)
        if "content.xml" in archive.namelist():
            with archive.open("content.xml") as part:
                ods.parse(part)
        return Archive(_with_errors_as_text(archive) if scan.has_errors else content, ods.merges)


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    """Refuse too large an archive by unpacking it, as the reader ignores a part's claimed size."""
    room = limits.UNPACKED_BYTES
    for member in archive.infolist():
        # No spreadsheet uses another method, and Python would unpack those all at once.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        member.file_size = sys.maxsize
        with archive.open(member) as part:
            while room >= 0 and (chunk := part.read(_CHUNK)):
                room -= len(chunk)
        if room < 0:
            raise Refusal(
                "unpacks_too_large",
                _("the workbook unpacks to more than the limit of %(limit)s MB. Split it."),
                limit=limits.UNPACKED_BYTES // 1_000_000,
            )


def _with_errors_as_text(archive: zipfile.ZipFile) -> bytes:
    with zipfile.ZipFile(
        content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as copy:
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as member:
                part = member.read(limits.UNPACKED_BYTES)
            for error, text in _ERRORS_AS_TEXT.items():
                part = part.replace(error, text)
            copy.writestr(name, part)
    return content.getvalue()


def check_area(rows: int, columns: int, room: int = limits.FILE_CELLS) -> None:
    if rows * columns > room:
        raise Refusal(
            "too_many_cells",
            _(
                "a tab reaches row %(rows)s and column %(columns)s, past the limit of %(limit)s "
                "cells. Delete any stray cell far from the table."
            ),
            rows=rows,
            columns=columns,
            limit=figure(limits.FILE_CELLS),
        )


def _check_merges(count: int) -> None:
    if count > _MOST_MERGES:
        template = _("the workbook is past the limit of %(limit)s merged ranges. Unmerge them.")
        raise Refusal("too_many_merges", template, limit=figure(_MOST_MERGES))


class _Scan:
    """A quick pass over the bytes, since parsing 100 MB takes seconds. The reader checks again."""

    def __init__(self) -> None:
        self.has_errors = False
        self._merges = self._rows = 0

    def read(self, part: IO[bytes]) -> None:
        filled = tabs = height = width = 0
        earlier, rest = self._rows, b""
        while chunk := part.read(_CHUNK):
            text = rest + chunk
            self.has_errors = self.has_errors or any(error in text for error in _ERRORS_AS_TEXT)
            self._merges += sum(text.count(merge) - rest.count(merge) for merge in _MERGES)
            _check_merges(self._merges)
            tabs += text.count(_ODS_TAB) - rest.count(_ODS_TAB)
            *whole, rest = text.split(_ROW_END)
            rest = rest[-_ROW_KEPT:]
            rows = list(filter(_TEXT.search, whole))
            for row, column in filter(None, map(_last_filled_cell, rows)):
                height, width = max(height, row), max(width, column)
            check_area(height, width)
            filled += len(rows)
            # A tab's heading is not counted.
            self._rows = earlier + max(filled - max(tabs, 1), 0)
            if self._rows > limits.FILE_ROWS:
                raise too_many_rows()


def _last_filled_cell(row: bytes) -> tuple[int, int] | None:
    """Return the row and column, from 1, of the last filled cell in an xlsx row."""
    value = max(row.rfind(b"v>"), row.rfind(b"is>"), 0)
    if not (found := _ADDRESS.match(row, row.rfind(b' r="', 0, value))):
        return None
    return int(found[2]), _column(found[1])


@cache
def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**n for n, letter in enumerate(reversed(letters)))


class _Ods:
    """Follows the rows and cells of an ods file, which counts repeats and gives no addresses."""

    def __init__(self) -> None:
        self.merges: defaultdict[str, list[Merge]] = defaultdict(list)
        self._tab = ""
        self._row = self._column = self._widest = self._repeats = self._merged = 0

    def parse(self, part: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.ParseFile(part)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        def count(name: str) -> int:
            return int(attributes.get(f"table:number-{name}", 1))

        if tag == "table:table":
            self._tab, self._row, self._widest = attributes.get("table:name", ""), 0, 0
        elif tag == "table:table-row":
            self._repeats = count("rows-repeated")
            self._row, self._column = self._row + self._repeats, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            top, left = self._row - 1, self._column
            if count("rows-spanned") > 1:
                corner = top + count("rows-spanned") - 1, left + count("columns-spanned") - 1
                self.merges[self._tab].append(((top, left), corner))
                self._merged += 1
                _check_merges(self._merged)
            self._column += count("columns-repeated")
            if "office:value-type" in attributes:
                self._widest = max(self._widest, self._column)
                check_area(self._row, self._widest)
                if self._repeats > limits.FILE_ROWS:
                    raise too_many_rows()
