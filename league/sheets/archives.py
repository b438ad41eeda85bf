"""A look inside an xlsx or ods file, for what the workbook reader would choke on or leave out."""

import io
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat

from league import limits
from league.sheets.tabs import too_many_rows
from league.words import Refusal, figure
from league.words import gettext_noop as _

# The top left and bottom right cells of a merged range, as (row, column) from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]

_CHUNK = 1 << 20
# One for each row that a file may have.
_MOST_MERGES = limits.FILE_ROWS
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>(?!</)')
_MERGE = b"mergeCell "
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
    """A small file can ask for gigabytes, by packing well or by placing one cell far away."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        _check_unpacked_size(archive)
        ods = _Ods()
        if "content.xml" in archive.namelist():
            with archive.open("content.xml") as part:
                ods.parse(part)
        xlsx = _Xlsx()
        for member in archive.infolist():
            with archive.open(member) as part:
                xlsx.scan(part)
        return Archive(_with_errors_as_text(archive) if xlsx.has_errors else content, ods.merges)


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    """By unpacking, since the reader goes on past the size that a part claims."""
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


class _Xlsx:
    """Checks how far each tab of an xlsx file reaches, counts merges and looks for error cells."""

    def __init__(self) -> None:
        self.has_errors = False
        self._merges = 0

    def scan(self, part: IO[bytes]) -> None:
        rows = columns = 0
        seen = b""
        while chunk := part.read(_CHUNK):
            text = seen + chunk
            self.has_errors = self.has_errors or any(error in text for error in _ERRORS_AS_TEXT)
            self._merges += text.count(_MERGE) - seen.count(_MERGE)
            _check_merges(self._merges)
            if cells := _FILLED_CELL.findall(text):
                rows = max(rows, *(int(row) for _letters, row in cells))
                last = max((letters for letters, _row in cells), key=lambda each: (len(each), each))
                columns = max(columns, sum((c - 64) * 26**n for n, c in enumerate(last[::-1])))
                check_area(rows, columns)
            seen = text[-200:]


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
