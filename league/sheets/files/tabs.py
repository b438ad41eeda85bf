"""A file's cells as tidy text, whatever program wrote them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league import limits
from league.words import Message, Refusal, figure
from league.words import gettext_noop as _


class TabRow(NamedTuple):
    """A row that is not empty, with the number that a spreadsheet shows beside it."""

    number: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


@dataclass(frozen=True)
class Tab:
    file: str
    # Empty for a text file.
    name: str
    lines: Sequence[TabRow]

    @property
    def place(self) -> Message | str:
        if not self.name:
            return self.file
        return Message("tab", _("%(file)s, tab “%(tab)s”"), file=self.file, tab=self.name)

    def row(self, number: int) -> Message:
        return Message("row", _("%(place)s, row %(row)s"), place=self.place, row=number)

    def cell(self, number: int, heading: str) -> Message:
        template = _("%(place)s, column “%(heading)s”")
        return Message("cell", template, place=self.row(number), heading=heading)


def filled_lines(
    rows: Iterable[tuple[int, list[str]]], room: int = limits.FILE_ROWS
) -> list[TabRow]:
    """Return the rows that hold something. Dashes alone are a ruled line, not content."""
    lines = []
    for number, cells in rows:
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > limits.FILE_COLUMNS:
            template = _("row %(row)s is past the limit of %(limit)s columns.")
            raise Refusal(
                "too_many_columns", template, row=number, limit=figure(limits.FILE_COLUMNS)
            )
        if any(cell.strip("-\u2013\u2014:_+=") for cell in cells):
            lines.append(TabRow(number, cells))
        # The heading is not counted.
        if len(lines) > room + 1:
            raise too_many_rows()
    return lines


def too_many_rows() -> Refusal:
    template = _("the file is past the limit of %(limit)s rows. Split it.")
    return Refusal("too_many_rows", template, limit=figure(limits.FILE_ROWS))
