"""A sheet as the review page shows it: its first rows, under a menu for each column's role."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.sheets.cells.marks import Marks
from league.sheets.layouts import CELLS_NAMES, Layout
from league.sheets.roles.guesses import Guesses, column_key
from league.sheets.roles.orientation import ORIENTATION_NAMES, layout_key
from league.sheets.tables.columns import Table
from league.sheets.vocabulary import ROLE_NAMES, Role
from league.words import Message, Question

_MOST_ROWS, _MOST_COLUMNS = 8, 250
ENCODINGS = {
    "cp1252": _("Western European (Windows)"),
    "mac_roman": _("Western European (Mac)"),
    "cp850": _("Western European (DOS)"),
    "cp1250": _("Central European"),
    "cp1251": _("Cyrillic"),
    "cp1253": _("Greek"),
    "cp1254": _("Turkish"),
    "cp1257": _("Baltic"),
    "cp932": _("Japanese"),
    "gb18030": _("Chinese"),
    "cp949": _("Korean"),
    "utf-8": "UTF-8",
}


@dataclass(frozen=True)
class Menu:
    """A select box that sends an answer under its key, or none if left on its first choice."""

    key: str
    label: Message | str
    choices: Mapping[str, Any]
    answer: str
    # What is taken when there is no answer. Empty while that is being asked.
    guess: str = ""

    @property
    def guess_name(self) -> Any:
        return self.choices.get(self.guess, "?")


@dataclass(frozen=True)
class ShownTable:
    title: str
    columns: list[Menu]
    rows: list[list[tuple[str, bool]]]
    more_rows: int
    menus: list[Menu] = field(default_factory=list)


def shown_table(
    table: Table,
    roles: Mapping[Any, StrEnum],
    guesses: Guesses[Any],
    names: Mapping[Any, str],
    questions: list[Question],
) -> ShownTable:
    choices = {str(role): gettext(name) for role, name in names.items()}
    asked = {question.subject for question in questions}
    columns = table.columns[:_MOST_COLUMNS]
    menus = [
        Menu(
            column_key(table, column.key),
            column.label if column.number else gettext("Title"),
            choices,
            roles[column] if column in guesses.answered else "",
            "" if asked & {column.label, column.heading.family or None} else roles[column],
        )
        for column in columns
    ]
    rows = [
        [(column.cells[line][:60], roles[column] == "ignored") for column in columns]
        for line in range(min(table.height, _MOST_ROWS))
    ]
    return ShownTable(table.title, menus, rows, table.height - len(rows))


def shown_layout(layout: Layout, answers: Mapping[str, str]) -> ShownTable:
    """Return a table of results, with menus for how it runs and what its cells count as."""
    reading, asked = layout.reading, {question.key for question in layout.questions}
    table = shown_table(layout.table, reading.roles, layout.guesses, ROLE_NAMES, layout.questions)

    menus = []

    def add(key: str, label: str, names: Mapping[Any, str], guess: str) -> None:
        choices = {str(value): gettext(name) for value, name in names.items()}
        menus.append(Menu(key, label, choices, answers.get(key, ""), "" if key in asked else guess))

    may_be_points = reading.having(Role.POINTS) or not layout.by_row
    if not layout.has_names_in_cells and may_be_points and reading.races():
        add(layout.cells_key, gettext("The rounds count as"), CELLS_NAMES, reading.cells)
    if not layout.by_row or layout.has_names_in_cells:
        key = layout_key(layout.source)
        add(key, gettext("In the file"), ORIENTATION_NAMES, layout.orientation)
    return replace(table, menus=menus)


def mark_menus(marks: Marks) -> list[Menu]:
    """Return a menu for each unknown mark that has been explained."""
    explained = ((marks.met[key], answer) for key, answer in marks.answers.items())
    return [Menu(each.key, f"“{each.subject}”", each.choices, answer) for each, answer in explained]


def encoding_menu(answers: Mapping[str, str]) -> Menu:
    usual = answers.get("usual-encoding", "cp1252")
    choices = {code: str(name) for code, name in ENCODINGS.items()}
    return Menu("encoding", gettext("Encoding"), choices, answers.get("encoding", ""), usual)
