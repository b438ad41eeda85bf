"""The list of players that a commissioner pastes."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from league.names import checked_name, name_key
from league.sheets.files import delimited
from league.sheets.files.tabs import TabRow
from league.sheets.vocabulary import Hint, Meaning, Role, meaning_of
from league.words import Message, Refusal, located
from league.words import gettext_noop as _

_HEADINGS: set[Meaning] = {Hint.PLAYER, Hint.NAME, Role.DRIVER}


@dataclass(frozen=True, slots=True)
class Signup:
    """A player, and the drivers that they bring. With none, they drive under their own name."""

    player: str
    team: str = ""
    drivers: tuple[str, ...] = ()

    @property
    def cars(self) -> tuple[str, ...]:
        return self.drivers or (self.player,)


def list_lines(text: str, headings: Collection[Meaning]) -> list[TabRow]:
    """Return a list's lines, less a line of headings. "Gap" alone is a name, and no heading."""
    lines = delimited.read_lines(re.sub(r"(?m)^#(?=\d)", "", text))
    lines = [line for line in lines if line.cells[1:] or not line.cells[0].startswith("#")]
    columns = [meaning_of(c.rstrip("12 ")) for c in lines[0].cells if c] if lines[1:] else []
    is_heading = all(columns) and any(column in headings for column in columns)
    return lines[1:] if is_heading else lines


def line_place(line: TabRow) -> Message:
    return Message("line", _("line %(line)s"), line=line.number)


def read_signups(text: str) -> list[Signup]:
    signups = []
    seen: set[str] = set()
    for line in list_lines(text, _HEADINGS):
        with located(line_place(line)):
            drivers = tuple(checked_name(name) for name in line.cells[2:] if name)
            signup = Signup(
                checked_name(line.cell(0)), line.cell(1) and checked_name(line.cell(1)), drivers
            )
            for name in signup.cars:
                if name_key(name) in seen:
                    raise Refusal("driver_twice", _("%(name)s is listed twice."), name=name)
                seen.add(name_key(name))
        signups.append(signup)
    return signups
