"""CSV, TSV, Markdown and pasted text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice

from markdown_it import MarkdownIt

from league import limits
from league.names import tidy
from league.sheets.files import aligned
from league.sheets.files.tabs import TabRow, filled_lines, too_many_rows
from league.sheets.files.text import without_fence
from league.sheets.vocabulary import meaning_of
from league.words import Refusal
from league.words import gettext_noop as _

_SEPARATORS = "\t;,|"
# How many lines are looked at to find the separator.
_SAMPLE = 30
_MARKDOWN_TEXT = ("text", "code_inline")
_BOLD = re.compile(r"^\*\*([^*]+)\*\*$|^\[b\]([^\[]+)\[/b\]$", re.IGNORECASE)
# A spreadsheet runs a cell that starts like a formula, unless an apostrophe stands in front.
_FORMULA = re.compile(r"'*[=+\-@]")


def guard_formula(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


@lru_cache(maxsize=4096)
def _cell(raw: str) -> str:
    text = _BOLD.sub(r"\1\2", tidy(raw))
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def read_lines(text: str) -> list[TabRow]:
    text = without_fence(text).replace("\0", "")
    if len(re.findall(r"(?m)^[^\w\r\n]{0,9}\w", text)) > 2 * limits.FILE_ROWS:
        raise too_many_rows()
    if hint := re.match(r'"?sep=([^\w\r\n"])"?(?=[\r\n])', text):
        return filled_lines(_rows(text[hint.end() :], hint[1]))
    text = text.replace("\u2502", "|")
    fits = {mark: _fit(_rows(text[:50_000], mark)) for mark in _SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    if "  " in text[:50_000] and _fit(aligned.rows(text[:5_000])) > fits[separator]:
        return filled_lines((n, list(map(_cell, cells))) for n, cells in aligned.rows(text))
    rows = _rows(text, separator)
    return filled_lines(_from_markdown(rows) if separator == "|" else rows)


def _fit(rows: Iterator[tuple[int, list[str]]]) -> tuple[int, int]:
    """Count the headings that a separator uncovers, and then the lines that it cuts."""
    sample: list[list[str]] = []
    # A fault is left for the real reading to report.
    with suppress(Refusal):
        sample += (cells for _number, cells in islice(rows, _SAMPLE))
    cut = [cells for cells in sample if cells[1:]]
    headings = (sum(bool(meaning_of(c)) for c in cells[:300] if "|" not in c) for cells in cut)
    return max(headings, default=0), len(cut)


def _from_markdown(rows: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    """Take away the bar that opens a line, and the marks for bold text and links."""
    parser = MarkdownIt().enable("strikethrough")

    def plain(cell: str) -> str:
        if not re.search(r"[*_~`<\\&]|\]\(", cell) or len(cell) > limits.REASON_LENGTH:
            return cell
        tokens = parser.parseInline(cell.replace("<sup>", "^"))[0].children or []
        return tidy("".join(each.content for each in tokens if each.type in _MARKDOWN_TEXT))

    sample = list(islice(rows, _SAMPLE))
    has_border = not any(cells[0] for _number, cells in sample if cells[1:])
    for number, cells in chain(sample, rows):
        yield number, list(map(plain, cells[has_border and not cells[0] :]))


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            # A quote that never closes swallows the rows below it into one cell.
            if reader.line_num > number and any(_holds_rows(c, separator) for c in cells):
                raise _open_quote(number)
            if any(cells):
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
