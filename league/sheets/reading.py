"""Reads a results file that `books` has opened. There are four steps, and a package for each:

1. `tables` cuts each tab into tables.
2. `roles` turns each table the right way up, and says what each column may hold.
3. `cells` reads the figures, and asks about any mark that it does not know.
4. `checks` holds the readings against the sheet's own totals. `layouts` asks if none fits.

`rows` then makes the season's rows.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from league.names import name_key
from league.scoring.presets import DEFAULT
from league.scoring.rules import Rules, Scoring
from league.sheets.books import Book
from league.sheets.cells.marks import Marks
from league.sheets.layouts import Layout, lay_out
from league.sheets.parts import Part
from league.sheets.roles.guesses import check_flags_used, missing_column
from league.sheets.rows.joining import one_season, together
from league.sheets.rows.reader import read_table
from league.sheets.sheet import Sheet
from league.sheets.vocabulary import Role
from league.words import Question, Refusal, Unanswered, located
from league.words import gettext_noop as _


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
