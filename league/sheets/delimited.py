"""CSV, TSV and pasted text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from league import limits
from league.names import tidy
from league.sheets.decoding import without_fence
from league.sheets.headings import SEARCH_DEPTH, column_named
from league.sheets.tabs import Line, filled_lines, too_many_rows
from league.words import Refusal
from league.words import gettext_noop as _

_SEPARATORS = "\t;,|"
# A spreadsheet runs a cell that starts like a formula, unless an apostrophe stands in front.
_FORMULA = re.compile(r"'*[=+\-@]")


def guard_formula(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


@lru_cache(maxsize=4096)
def _cell(raw: str) -> str:
    text = tidy(raw)
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def read_lines(text: str) -> list[Line]:
    text = without_fence(text).replace("\0", "")
    if len(re.findall(r"(?m)^[^\w\r\n]{0,9}\w", text)) > 2 * limits.FILE_ROWS:
        raise too_many_rows()
    if hint := re.match(r'"?sep=([^\w\r\n"])"?(?=[\r\n])', text):
        return filled_lines(_rows(text[hint.end() :], hint[1]))
    return filled_lines(_rows(text, max(_SEPARATORS, key=lambda mark: _fit(text[:50_000], mark))))


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """The right separator is the one that uncovers headings, and then the most cells."""
    rows = []
    # A fault is left for the real reading to report.
    with suppress(Refusal):
        for _number, cells in islice(_rows(sample, separator), SEARCH_DEPTH):
            rows.append(cells)
    headings = max((sum(bool(column_named(c)) for c in cells[:300]) for cells in rows), default=0)
    return headings, sum(len(cells) > 1 for cells in rows)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            # A quote that never closes swallows the rows below it into one cell.
            if reader.line_num > number and any(_holds_rows(c, separator) for c in cells):
                raise _open_quote(number)
            if any(cells) and not (len(cells) == 1 and cells[0].startswith("#")):
                yield number, [_cell(cell) for cell in cells]
    except csv.Error:
        raise _open_quote(number + 1) from None


def _holds_rows(cell: str, separator: str) -> bool:
    return any(line.count(separator) >= 2 for line in cell.splitlines()[1:])


def _open_quote(number: int) -> Refusal:
    template = _(
        "a cell in row %(row)s runs on and on. Look for a quotation mark that never closes."
    )
    return Refusal("open_quote", template, row=number)
