"""The one way in for a results file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from league.scoring.rules import Scoring
from league.sheets import delimited, row_a_car, row_a_driver, scoring_file, workbooks
from league.sheets.decoding import check_size, decode
from league.sheets.headings import find_header
from league.sheets.sheet import Sheet
from league.sheets.tabs import Tab
from league.words import Message, Question, Refusal, Unanswered, located
from league.words import gettext_noop as _


@dataclass(frozen=True)
class Book:
    """A file that has been opened. `tabs` are those with a table in them."""

    tabs: Sequence[Tab]
    # Pitboard's own xlsx export carries its scoring.
    scoring: Scoring | None
    notes: Sequence[Message]


def open_tabs(file: str, content: bytes, answers: Mapping[str, str]) -> list[Tab]:
    """Any spreadsheet or text file as tabs of cells. There is at least one."""
    with located(file):
        check_size(len(content))
        if workbooks.is_workbook(content):
            tabs = workbooks.read_tabs(file, content)
        else:
            lines = delimited.read_lines(decode(content, answers))
            tabs = [Tab(file, "", lines)] if lines else []
        if not tabs:
            raise Refusal("empty_file", _("the file is empty."))
    return tabs


def open_book(file: str, content: bytes, answers: Mapping[str, str]) -> Book:
    tabs = open_tabs(file, content, answers)
    scoring = next(
        map(scoring_file.read_scoring_tab, filter(scoring_file.is_scoring_tab, tabs)), None
    )
    headed = [
        (tab, header)
        for tab in tabs
        if not scoring_file.is_scoring_tab(tab) and (header := find_header(tab))
    ]
    # Beside real results, a list of players is no fault. Alone, it gets the reason why it won't do.
    tables = [tab for tab, header in headed if header.promises_results] or [t for t, _h in headed]
    if not tables:
        with located(tabs[0].row(tabs[0].lines[0].number)):
            raise Refusal(
                "no_headings",
                _(
                    "no headings were found here or just below. Put round, driver and position "
                    "above their columns."
                ),
            )
    left_out = Message("tab_left_out", _("it has no table of results, and was left out."))
    notes = [
        left_out.at(tab.place)
        for tab in tabs
        if tab not in tables and not scoring_file.is_scoring_tab(tab)
    ]
    return Book(tables, scoring, notes)


def read_sheets(
    tabs: Sequence[Tab], answers: Mapping[str, str], *, may_be_empty: bool = False
) -> list[Sheet]:
    """Read each tab. Questions about all of them are asked together."""
    sheets = []
    questions: dict[str, Question] = {}
    for tab in tabs:
        try:
            sheets.append(_read_sheet(tab, answers, may_be_empty))
        except Unanswered as doubt:
            questions |= {question.key: question for question in doubt.questions}
    if questions:
        raise Unanswered(list(questions.values()))
    return sheets


def _read_sheet(tab: Tab, answers: Mapping[str, str], may_be_empty: bool) -> Sheet:
    header = find_header(tab)
    assert header is not None, "open_book keeps only tabs with headings"
    layout = row_a_car if row_a_car.fits(header) else row_a_driver
    sheet: Sheet = layout.read(tab, header, answers)
    if not (sheet.rows or sheet.totals or may_be_empty):
        with located(tab.row(header.line.number)):
            raise Refusal("no_rows", _("there are no results below these headings."))
    return sheet
