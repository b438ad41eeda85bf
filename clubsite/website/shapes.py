"""A small table in the reader's language, from which every format is written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from league.sheets.writing import Table
from league.snapshots import wording
from league.snapshots.shapes import Number


@dataclass(frozen=True, slots=True)
class ListingRow:
    position: int | None
    name: str
    team: str = ""
    colour: str = ""
    # Points, or a qualifying total.
    figure: Number | None = None
    # A status other than finished, or a lap's time.
    remark: str = ""

    @property
    def position_text(self) -> str:
        return str(self.position or "\N{EN DASH}")

    @property
    def figure_text(self) -> str:
        return "" if self.figure is None else wording.figure(self.figure)

    @property
    def detail(self) -> str:
        return " · ".join(filter(None, (self.team, self.remark)))


@dataclass(frozen=True, slots=True)
class Section:
    """One heat of a round, or the whole table if it has no caption."""

    lines: Sequence[ListingRow]
    caption: str = ""


@dataclass(frozen=True, kw_only=True)
class Listing:
    title: str
    # The league and the season.
    source: str
    # The page that says more, from the site's root.
    page: str
    # What it is of, or why it is empty.
    notes: Sequence[str] = ()
    # Of the position, the name and the figure.
    headings: Sequence[str] = ()
    sections: Sequence[Section] = ()
    # The same facts for a spreadsheet, in no language.
    sheet: Table

    def top(self, count: int | None) -> Self:
        """Return the listing with only the first lines of each section. The sheet stays whole."""
        sections = [replace(section, lines=section.lines[:count]) for section in self.sections]
        return replace(self, sections=sections)
