"""Short lists that a commissioner pastes: the players, and the calendar."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from league.names import checked_name, name_key
from league.sheets import dates, delimited
from league.sheets.headings import column_named
from league.sheets.tabs import Line
from league.words import Message, Refusal, located
from league.words import gettext_noop as _


@dataclass(frozen=True, slots=True)
class Signup:
    """A player, and the drivers that they bring. With none, they drive under their own name."""

    player: str
    team: str = ""
    drivers: tuple[str, ...] = ()

    @property
    def cars(self) -> tuple[str, ...]:
        return self.drivers or (self.player,)


def _lines(text: str) -> Iterator[Line]:
    for index, line in enumerate(delimited.read_lines(text)):
        is_heading = index == 0 and all(column_named(c.rstrip("12 ")) for c in line.cells if c)
        if not is_heading:
            yield line


def _place(line: Line) -> Message:
    return Message("line", _("line %(line)s"), line=line.number)


def read_signups(text: str) -> list[Signup]:
    signups = []
    seen: set[str] = set()
    for line in _lines(text):
        with located(_place(line)):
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


def read_calendar(text: str, answers: Mapping[str, str]) -> list[tuple[str, dt.date | None]]:
    """Each line is a circuit, a date, or both in either order."""
    lines = list(_lines(text))
    order = dates.day_order((cell for line in lines for cell in line.cells), answers)
    calendar = []
    for line in lines:
        with located(_place(line)):
            calendar.append(_fixture([cell for cell in line.cells if cell], order))
    return calendar


def _fixture(cells: list[str], order: str) -> tuple[str, dt.date | None]:
    if not any(cell[0].isdigit() or cell[-1].isdigit() for cell in cells[1:]):
        if date := dates.to_date(cells[0], order):
            cells = cells[1:]
        return ", ".join(cells) and checked_name(", ".join(cells)), date
    if (date := dates.to_date(cells[0], order)) is None:
        return checked_name(cells[0]), dates.read_date(" ".join(cells[1:]), order)
    return checked_name(", ".join(cells[1:])), date
