"""The one way in for a results file. It is read in four steps:

1. `tables` cuts each tab into tables.
2. `orientation` turns each table the right way up, and `roles` says what each column may hold.
3. `figures` reads the cells, and `marks` asks about any mark that it does not know.
4. `checks` holds the readings against the sheet's own totals, and `layouts` asks if none fits.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from league import limits
from league.names import name_key
from league.scoring.presets import DEFAULT
from league.scoring.rules import Rules, Scoring
from league.sheets import scoring_file
from league.sheets.cells.marks import Marks
from league.sheets.files import open_tabs
from league.sheets.layouts import Layout, lay_out
from league.sheets.parts import Part, is_plainly_one_season, of_results, split, tables_of
from league.sheets.roles.guesses import check_flags_used, missing_column
from league.sheets.rows.joining import one_season, together
from league.sheets.rows.reader import read_table
from league.sheets.sheet import Sheet
from league.sheets.vocabulary import Role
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
            if not any(
                name_key(name) in (name_key(p.name), name_key(p.tab.name)) for p in self.parts
            ):
                with located(self.file):
                    template = _("there is no tab or season “%(name)s”. It has: %(names)s.")
                    known = ", ".join(part.name for part in self.parts) or "\u2013"
                    raise Refusal("no_such_tab", template, name=name, names=known)
        wanted = set(map(name_key, names))
        parts = [
            p for p in self.parts if not names or wanted & {name_key(p.name), name_key(p.tab.name)}
        ]
        seasons = [p.season for p in parts if p.season and name_key(p.season) not in wanted]
        if len(set(seasons)) > 1:
            asked = Message("which_season", _("it holds more than one season. Which is meant?"))
            raise Unanswered(
                [Question("tab", asked.at(self.file), {name: name for name in seasons})]
            )
        return parts


def open_book(file: str, content: bytes, answers: Mapping[str, str]) -> Book:
    tabs, notes = open_tabs(file, content, answers)
    has_code_page = bool(notes or answers.get("encoding"))
    scorings = [
        scoring_file.read_scoring_tab(tab) for tab in tabs if scoring_file.is_scoring_tab(tab)
    ]
    scoring = next(iter(scorings), None)
    tabs = [tab for tab in tabs if not scoring_file.is_scoring_tab(tab)] or tabs
    tables = [tables_of(tab, among_others=bool(tabs[1:])) for tab in tabs]
    if not any(tables):
        with located(tabs[0].row(tabs[0].lines[0].number)):
            template = _(
                "no headings were found here or below. Put round, driver and position above "
                "their columns."
            )
            raise Refusal("no_headings", template)
    if sum(map(len, tables)) > limits.FILE_TABLES:
        with located(file):
            template = _("it is past the limit of %(limit)s tables with different headings.")
            raise Refusal("too_many_tables", template, limit=limits.FILE_TABLES)
    if not tabs[1:] and is_plainly_one_season(tables[0], answers):
        return Book(file, [Part(tabs[0], tables[0])], scoring, notes, has_code_page)
    parts: list[Part] = []
    for tab, own in zip(tabs, tables, strict=True):
        layouts = of_results(own, answers)
        parts += split(tab, layouts) if layouts else []
        kept = [layout.source for layout in layouts]
        template = _("it has no table of results, and was left out.")
        places = [tab.row(table.row) for table in own if table not in kept] if kept else [tab.place]
        notes += [Message("tab_left_out", template).at(place) for place in places[:10]]
    if not parts:
        # Alone, a table that is not understood is shown, so that its columns can be named.
        first = next(table for own in tables for table in own)
        parts, notes = [Part(first.tab, [first])], [n for n in notes if n.code != "tab_left_out"]
    return Book(file, parts, scoring, notes, has_code_page)


def lay_out_part(part: Part, answers: Mapping[str, str], rules: Rules) -> list[Layout]:
    layouts: list[Layout] = []
    teams: set[str] = set()
    for table in part.tables:
        layouts.append(lay_out(table, answers, rules, teams))
        teams |= {
            name_key(text)
            for column in layouts[-1].reading.having(Role.TEAM)
            for text in column.values
        }
    return layouts


def read_part(
    layouts: Sequence[Layout], answers: Mapping[str, str], rules: Rules, marks: Marks
) -> Sheet:
    """Return what a part's tables hold together, or ask all that is in doubt about them."""
    for layout in layouts:
        layout.table.check_width(strictly=layout.by_row)
    if questions := {question.key: question for each in layouts for question in each.questions}:
        raise Unanswered(list(questions.values()))
    sheet = Sheet(layouts[0].table.tab)
    for layout in layouts:
        _check_holds_results(layout)
        own = read_table(layout, max(sheet.events, default=0) + 1, answers, rules, marks)
        with located(sheet.tab.row(layout.table.row)):
            sheet = together(sheet, replace(own, answers=layout.to_remember(answers)))
    if marks.questions:
        raise Unanswered(marks.questions)
    return replace(sheet, answers={**sheet.answers, **marks.answers})


def read_season(
    book: Book, answers: Mapping[str, str], scoring: Scoring = DEFAULT, tabs: Collection[str] = ()
) -> list[Sheet]:
    """Read a file that is meant for one season. Questions about all its tabs are asked together."""
    sheets: list[Sheet] = []
    questions: dict[str, Question] = {}
    used: set[str] = set()
    for part in book.one_season(tabs or [*filter(None, [answers.get("tab")])]):
        layouts = lay_out_part(part, answers, scoring.drivers)
        used |= {key for layout in layouts for key in layout.guesses.keys_used}
        try:
            sheets.append(read_part(layouts, answers, scoring.drivers, Marks(answers)))
        except Unanswered as doubt:
            questions |= {question.key: question for question in doubt.questions}
        if not questions:
            check_not_empty(sheets[-1], layouts, scoring)
    check_flags_used(book.file, answers, used)
    if questions:
        raise Unanswered(list(questions.values()))
    return one_season(sheets)


def check_not_empty(sheet: Sheet, layouts: Sequence[Layout], scoring: Scoring) -> None:
    if not (sheet.rows or sheet.totals or scoring.has_totals):
        with located(sheet.tab.row(layouts[0].table.row)):
            raise Refusal("no_rows", _("there are no results below these headings."))


def _check_holds_results(layout: Layout) -> None:
    if layout.holds_results:
        return
    has_names = layout.has_names_in_cells or layout.reading.having(Role.DRIVER, Role.TEAM)
    with located(layout.table.tab.row(layout.table.row)):
        raise missing_column(Role.PLACE if has_names else Role.DRIVER)
