"""A table as columns, and what each column's values look like."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, pairwise
from typing import TypeVar

from league.names import name_key
from league.scoring.points import Points
from league.scoring.rows import Status
from league.sheets import cells, dates
from league.sheets.cells.figures import Figure, figure, is_blank
from league.sheets.files.tabs import Tab
from league.sheets.tables.headings import Heading, read_headings
from league.sheets.vocabulary import Meaning
from league.words import Message, Refusal, located
from league.words import gettext_noop as _

T = TypeVar("T")

# The headings of the two columns that titles are made into.
TITLE, SEASON = "Title", "Season"

# How many different values are enough to tell what a column holds.
_SAMPLE = 60
_TIME = re.compile(r"\+?\d+[:'\u2019m]\d\d|\+?\d+[.,]\d{3}s?$|\d\d[.,]\d\d ?s?$|\+\d+[.,]\d")
_QUARTER = re.compile(r"\d+[.,](?:00|25|33|50|67|75)0?")


@dataclass(frozen=True, eq=False)
class Column:
    # From the top line of headings down.
    headings: tuple[str, ...]
    cells: Sequence[str]
    # The row of the file that each cell is in.
    rows: Sequence[int]
    # Counted from 1 on the left. A column that is made of the tables' titles has none.
    number: int | None = None
    past_the_headings: bool = False
    # These two depend on the other columns, so `Table` fills them in.
    heading: Heading = field(default_factory=Heading)
    key: str = ""

    @cached_property
    def text(self) -> str:
        return " ".join(dict.fromkeys(filter(None, self.headings)))

    @property
    def label(self) -> str:
        return self.text[:60] or f"#{self.number}"

    @property
    def meaning(self) -> Meaning | None:
        return self.heading.meaning

    @cached_property
    def values(self) -> Counter[str]:
        return Counter({text: n for text, n in Counter(self.cells).items() if not is_blank(text)})

    @cached_property
    def figures(self) -> list[Figure]:
        return list(map(figure, self.cells))

    @cached_property
    def numbers(self) -> list[Points | None]:
        return [each.number if each.is_figure else None for each in self.figures]

    @cached_property
    def scored(self) -> list[Points]:
        """Return its numbers, less the blanks and zeros."""
        return list(filter(None, self.numbers))

    def share(self, test: Callable[[str], object]) -> float:
        """Return the share of the filled cells that pass a test."""
        sample = list(islice(self.values.items(), _SAMPLE))
        return sum(n for text, n in sample if test(text)) / (sum(n for _text, n in sample) or 1)

    @cached_property
    def holds_dates(self) -> bool:
        return self.share(lambda text: len(text) > 5 and dates.to_date(text, dates.DAY_FIRST)) > 0.5

    @cached_property
    def holds_times(self) -> bool:
        return self.share(lambda text: _TIME.match(text) and not _QUARTER.fullmatch(text)) > 0.4

    @cached_property
    def holds_figures(self) -> bool:
        if self.share(lambda text: figure(text).is_figure) < 0.5:
            return False
        return not (self.holds_times or self.holds_dates)

    @cached_property
    def holds_words(self) -> bool:
        is_other = self.holds_figures or self.holds_times or self.holds_dates
        return bool(self.values) and not is_other

    @cached_property
    def holds_ticks(self) -> bool:
        return bool(self.values) and all(map(cells.is_tick, self.values))

    @cached_property
    def holds_statuses(self) -> bool:
        """Say whether any cell tells of a car that did not finish."""
        sample = islice(self.values, _SAMPLE * 100)
        words = (text for text in sample if len(text) > 1 and text.lower() not in ("n/a", "na"))
        return any(figure(text).status not in (None, Status.FINISHED) for text in words)

    @cached_property
    def top(self) -> Points:
        return max(self.scored, default=0)

    @cached_property
    def filled(self) -> int:
        return self.values.total()

    @property
    def has_repeats(self) -> bool:
        return self.values.total() > len(self.values)

    @cached_property
    def runs_down(self) -> bool:
        """Say whether it runs 1, 2, 3 down the page, as a rank does. Ties may share a number."""
        ranks = [(line, n) for line, n in enumerate(self.numbers, start=1) if n is not None]
        steps = (n in (above, above + 1, line) for (_l, above), (line, n) in pairwise(ranks))
        is_unbroken = not any(
            each.status for each in self.figures[: ranks[-1][0] if ranks else 0] if not each.number
        )
        return bool(ranks) and is_unbroken and ranks[0][1] == 1 and all(steps) and ranks[-1][1] > 1

    @cached_property
    def descends(self) -> bool:
        numbers = [n for n in self.numbers if n is not None]
        return numbers == sorted(numbers, reverse=True) and len(set(numbers)) > 1

    def with_cells(self, texts: Sequence[str]) -> "Column":
        return replace(self, cells=texts)

    def only(self, lines: Sequence[int]) -> "Column":
        return replace(
            self, cells=[self.cells[n] for n in lines], rows=[self.rows[n] for n in lines]
        )


@dataclass(frozen=True, eq=False)
class Table:
    tab: Tab
    # The row of its headings.
    row: int
    columns: Sequence[Column]
    title: str = ""
    notes: Sequence[Message] = ()
    # Whether other tables or tabs stand beside it.
    is_one_of_many: bool = False

    def with_columns(self, columns: Iterable[Column]) -> "Table":
        columns, keyed, seen = list(columns), [], Counter[str]()
        for column, heading in zip(
            columns, read_headings([each.headings for each in columns]), strict=True
        ):
            # The same from month to month, as rounds are added.
            key = name_key(column.text[:60])
            seen[key] += 1
            key = key if key and seen[key] == 1 else f"{key}({seen[key]})"
            keyed.append(replace(column, heading=heading, key=key))
        return replace(self, columns=keyed)

    def only(self, lines: Sequence[int]) -> "Table":
        return replace(self, columns=[column.only(lines) for column in self.columns])

    @property
    def height(self) -> int:
        return len(self.columns[0].cells)

    @property
    def written(self) -> list[Column]:
        """Return the columns that are in the file, and not made of titles."""
        return [column for column in self.columns if column.number]

    @property
    def form(self) -> str:
        """Return what tells next month's copy of this table from the club's other tables."""
        return "/".join(column.key for column in self.written[:2])

    @property
    def titles(self) -> Column | None:
        """Return the column of the titles, where tables with the same headings were joined."""
        return next((c for c in self.columns if not c.number and c.text == TITLE), None)

    def left_of(self, column: Column) -> list[Column]:
        return [each for each in self.columns[: self.indexes[column]] if each.number]

    def is_left(self, one: Column | None, other: Column) -> bool:
        return one is not None and self.indexes[one] < self.indexes[other]

    @cached_property
    def indexes(self) -> dict[Column, int]:
        return {column: index for index, column in enumerate(self.columns)}

    def beside(self, column: Column) -> list[Column]:
        index = self.indexes[column]
        return [*self.columns[max(index - 1, 0) : index], *self.columns[index + 1 : index + 2]]

    def groups(self, *columns: Column) -> list[list[int]]:
        """Return the lines that agree in these columns. A blank is as the cell above it."""
        found = defaultdict(list)
        keys = zip(*(filled_down(column.cells) for column in columns), strict=True)
        for line, key in enumerate(keys if columns else [()] * self.height):
            found[key].append(line)
        return list(found.values())

    def check_width(self, *, strictly: bool) -> None:
        """Refuse a stray comma, which pushes the cells after it into the wrong columns.

        Unless checked `strictly`, a remark may stand past the headings, or a sum on every line.
        """
        for column in (
            each for each in self.columns if each.past_the_headings and not self.tab.name
        ):
            lines = [
                n for n, text in enumerate(column.cells) if text and (strictly or text.isdecimal())
            ]
            if lines and (strictly or len(lines) < self.height):
                with located(self.tab.row(column.rows[lines[0]])):
                    template = _(
                        "“%(text)s” stands past the last heading. Give its column a heading, or "
                        "put quotation marks round any name or figure that holds a comma."
                    )
                    raise Refusal("row_too_long", template, text=column.cells[lines[0]][:40])

    def read(self, column: Column | None, reader: Callable[[str], T]) -> list[T]:
        """Read each of a column's cells, or blanks if there is none. A refusal names the cell."""
        if column is None:
            return [reader("")] * self.height
        read = {}
        for text in dict.fromkeys(column.cells):
            try:
                read[text] = reader(text)
            except Refusal:
                with located(self.tab.cell(column.rows[column.cells.index(text)], column.label)):
                    raise
        return [read[text] for text in column.cells]


def filled_down(texts: Sequence[str]) -> list[str]:
    above = ""
    return [above := text or above for text in texts]
