"""The roles that a table's columns may have, as they are gathered."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Generic, TypeVar

from league.names import name_key
from league.sheets.tables.columns import Column, Table
from league.words import Message, Question, Refusal, located
from league.words import gettext_noop as _

R = TypeVar("R", bound=StrEnum)


class Doubt(Enum):
    # The first role stands, unless the totals speak for another.
    NONE = auto()
    # It is asked about, unless the totals settle it.
    SOME = auto()
    # The totals cannot settle it.
    ALWAYS = auto()


@dataclass(frozen=True)
class Guess(Generic[R]):
    # The likeliest first.
    roles: tuple[R, ...]
    doubt: Doubt = Doubt.NONE


class Guesses(Generic[R]):
    """The roles guessed for a table's columns, starting from the user's answers so as to fit."""

    def __init__(self, table: Table, answers: Mapping[str, str], roles: type[R]) -> None:
        self.table = table
        self.made: dict[Column, Guess[R]] = {}
        # What to remember for next time, and every key that could have named a column.
        self.answers: dict[str, str] = {}
        self.keys_used: set[str] = set()
        # Whether a row is one car in one race, and not a driver's season.
        self.by_row = False
        known = {str(role): role for role in roles}
        for column in table.columns:
            keys = _keys(table, column)
            self.keys_used.update(keys)
            for key, kept_as in keys.items():
                if role := known.get(answers.get(key, "")):
                    self.made[column], self.answers[kept_as] = Guess((role,)), role
                    break
        self.answered = set(self.made)

    @property
    def free(self) -> list[Column]:
        return [column for column in self.table.columns if column not in self.made]

    @property
    def written(self) -> list[Column]:
        """Return the free columns that are in the file, and not made of titles."""
        return [column for column in self.free if column.number]

    def give(self, column: Column | None, *roles: R, doubt: Doubt = Doubt.NONE) -> None:
        if column is not None:
            self.made.setdefault(column, Guess(tuple(dict.fromkeys(roles)), doubt))

    def give_each(self, columns: Iterable[Column], *roles: R, doubt: Doubt = Doubt.NONE) -> None:
        for column in columns:
            self.give(column, *roles, doubt=doubt)

    def give_one(self, role: R, candidates: Iterable[Column]) -> None:
        """Give a role to the first free candidate, unless a column has it."""
        if not self.having(role):
            self.give(next((each for each in candidates if each not in self.made), None), role)

    def having(self, *roles: R) -> list[Column]:
        made = self.made
        return [c for c in self.table.columns if c in made and made[c].roles[0] in roles]

    def role(self, column: Column) -> R | None:
        return self.made[column].roles[0] if column in self.made else None

    def first(self, *roles: R) -> Column | None:
        return next(iter(self.having(*roles)), None)


def column_key(table: Table, name: str) -> str:
    return f"column:{table.form}|{name}"


def flag_key(name: str) -> str:
    """Return the key of an answer for a heading in any table, as a flag gives it."""
    return f"column:{name_key(name)}"


def _keys(table: Table, column: Column) -> dict[str, str]:
    """Map the keys that may hold a column's role, strongest first, to those to remember it by."""
    own, family = column_key(table, column.key), column.heading.family
    keys = dict.fromkeys(map(flag_key, (f"#{column.number}", column.key, column.label)), own)
    if not family:
        return keys | {own: own}
    shared = column_key(table, f"*{name_key(family)}")
    return {flag_key(family): shared} | keys | {own: own, shared: shared}


def which_role(table: Table, column: Column, choices: Mapping[str, Message | str]) -> Question:
    """Ask about a column, or at once about all that repeat its heading."""
    family = column.heading.family
    key = column_key(table, f"*{name_key(family)}" if family else column.key)
    is_unique = sum(each.label == column.label for each in table.columns) == 1
    subject = family or (column.label if is_unique else f"#{column.number}")
    template = _("what does the column “%(heading)s” hold? It starts %(cells)s.")
    cells = ", ".join([text[:20] for text in column.cells if text][:4])
    asked = Message("which_role", template, heading=column.label, cells=cells)
    return Question(key, asked.at(table.tab.row(table.row)), choices, subject)


def check_flags_used(file: str, answers: Mapping[str, str], used: Collection[str]) -> None:
    """Refuse a role that was given to a column which is not there."""
    for key in answers:
        if key.startswith("column:") and "|" not in key and key not in used:
            with located(file):
                template = _(
                    "there is no column “%(heading)s”. Give its heading, or its number as #3."
                )
                raise Refusal("no_such_column", template, heading=key.partition(":")[2])


def missing_column(role: str) -> Refusal:
    template = _(
        "no column was found to hold the “%(role)s”. Choose it in the review, or name it as in "
        "--column Heading=%(role)s."
    )
    return Refusal("missing_column", template, role=str(role))
