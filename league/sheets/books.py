"""Opens a file, and finds its tables of results."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from league import limits
from league.names import name_key
from league.scoring.rules import Scoring
from league.sheets.files import open_tabs
from league.sheets.files.tabs import Tab
from league.sheets.parts import Part, is_plainly_one_season, of_results, split, tables_of
from league.sheets.scoring_file import is_scoring_tab, read_scoring_tab
from league.sheets.tables.columns import Table
from league.words import Message, Question, Refusal, Unanswered, located
from league.words import gettext_noop as _


@dataclass(frozen=True)
class Book:
    """A file that has been opened and cut. There is at least one part."""

    file: str
    parts: Sequence[Part]
    # Pitboard's own xlsx export carries its scoring.
    scoring: Scoring | None
    notes: Sequence[Message]
    # Whether it is text in an old code page, which only the user can be sure of.
    has_code_page: bool = False

    def one_season(self, names: Collection[str] = ()) -> list[Part]:
        """Return the parts with these names, or all of them unless they are several seasons."""
        for name in names:
            if not any(part.is_called(name) for part in self.parts):
                template = _("there is no tab or season “%(name)s”. It has: %(names)s.")
                known = ", ".join(part.name for part in self.parts) or "\u2013"
                with located(self.file):
                    raise Refusal("no_such_tab", template, name=name, names=known)
        parts = [part for part in self.parts if not names or any(map(part.is_called, names))]
        unchosen = (p for p in parts if p.season and name_key(p.season) not in map(name_key, names))
        if len(seasons := {part.season: part.season for part in unchosen}) > 1:
            asked = Message("which_season", _("it holds more than one season. Which is meant?"))
            raise Unanswered([Question("tab", asked.at(self.file), seasons)])
        return parts


def open_book(file: str, content: bytes, answers: Mapping[str, str]) -> Book:
    tabs, notes = open_tabs(file, content, answers)
    scoring = next(map(read_scoring_tab, filter(is_scoring_tab, tabs)), None)
    tabs = [tab for tab in tabs if not is_scoring_tab(tab)] or tabs
    tables = [tables_of(tab, among_others=bool(tabs[1:])) for tab in tabs]
    _check_count(tabs[0], sum(map(len, tables)))
    parts: list[Part] = []
    left_out: list[Message] = []
    if tabs[1:] or not is_plainly_one_season(tables[0], answers):
        for tab, own in zip(tabs, tables, strict=True):
            layouts = of_results(own, answers)
            parts += split(tab, layouts) if layouts else []
            left_out += _left_out(tab, own, [layout.source for layout in layouts])
    if not parts:
        # Even a table that is not understood is shown, so that its columns can be named.
        first = next(table for own in tables for table in own)
        parts, left_out = [Part(first.tab, [first])], []
    return Book(file, parts, scoring, [*notes, *left_out], bool(notes or answers.get("encoding")))


def _check_count(tab: Tab, tables: int) -> None:
    if not tables:
        template = _(
            "no headings were found here or below. Put round, driver and position above their "
            "columns."
        )
        with located(tab.row(tab.lines[0].number)):
            raise Refusal("no_headings", template)
    if tables > limits.FILE_TABLES:
        template = _("it is past the limit of %(limit)s tables with different headings.")
        with located(tab.file):
            raise Refusal("too_many_tables", template, limit=limits.FILE_TABLES)


def _left_out(tab: Tab, tables: Sequence[Table], kept: Sequence[Table]) -> list[Message]:
    note = Message("tab_left_out", _("it has no table of results, and was left out."))
    places = [tab.row(table.row) for table in tables if table not in kept] if kept else [tab.place]
    return [note.at(place) for place in places[:10]]
