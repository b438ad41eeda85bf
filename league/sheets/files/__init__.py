"""Turns any spreadsheet, web page or text into tabs of cells, and judges none of them."""

import re
from collections.abc import Mapping

from league.sheets.files import delimited, markup, workbooks
from league.sheets.files.tabs import Tab, TabRow
from league.sheets.files.text import WINDOWS, check_size, code_page_note, decode, encoding_of
from league.words import Message, Refusal, located
from league.words import gettext_noop as _


def open_tabs(
    file: str, content: bytes, answers: Mapping[str, str]
) -> tuple[list[Tab], list[Message]]:
    """Return a file's tabs, of which there is at least one, and any note on its encoding."""
    with located(file):
        check_size(len(content))
        if workbooks.is_workbook(content):
            tabs, notes = workbooks.read_tabs(file, content), []
        else:
            found = answers.get("encoding") or encoding_of(content)
            # A club's own code page is remembered, since it looks like Windows-1252 every time.
            is_a_guess = found == WINDOWS and not answers.get("encoding")
            encoding = answers.get("usual-encoding", found) if is_a_guess else found
            text = decode(content, encoding)
            lines = markup.read_lines(text) or _numbered_lists(delimited.read_lines(text))
            tabs = [Tab(file, "", lines)] if lines else []
            is_noted = found == WINDOWS and not text.isascii()
            notes = [note.at(file) for note in code_page_note(lines, encoding)] if is_noted else []
        if not tabs:
            raise Refusal("empty_file", _("the file is empty."))
    return tabs, notes


def _numbered_lists(lines: list[TabRow]) -> list[TabRow]:
    """Cut "1. Ana" into a place and a name, in a text that has no columns."""
    if any(line.cells[1:] for line in lines):
        return lines
    found = (re.fullmatch(r"(\d{1,3})[.):] +(.+)", line.cells[0]) for line in lines)
    return [TabRow(a.number, b.groups()) if b else a for a, b in zip(lines, found, strict=True)]
