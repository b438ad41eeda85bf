"""Rewrites a table whose cells hold the drivers' names as one with a row for each car."""

import re
from collections.abc import Iterator
from dataclasses import replace

from league.names import name_key
from league.sheets.cells.figures import figure, is_blank
from league.sheets.roles.orientation import place_named
from league.sheets.roles.readings import Reading
from league.sheets.tables.columns import Column, Table
from league.sheets.vocabulary import Role

_OF_THE_RACE = (Role.ROUND, Role.EVENT, Role.CIRCUIT, Role.DATE, Role.KIND, Role.TABLE)
_WITH_STATUS = re.compile(r"(.+?) ?\((.+)\)")
_SEVERAL = re.compile(r" ?[/;] ?| [&=+] ")


def as_rows(table: Table, reading: Reading) -> tuple[Table, Reading]:
    cars = [(line, *car) for line in range(table.height) for car in _cars(reading, line)]
    lines, names, places = [c[0] for c in cars], [c[1] for c in cars], [c[2] for c in cars]
    first = reading.having(Role.PLACE)[0].only(lines)
    roles = {
        column.only(lines): role for column, role in reading.roles.items() if role in _OF_THE_RACE
    }
    if not roles:
        roles[replace(first, cells=[str(line + 1) for line in lines])] = Role.ROUND
    roles[replace(first, cells=names)] = Role.DRIVER
    roles[replace(first, cells=places)] = Role.PLACE
    for column in reading.having(Role.POLE, Role.FASTEST_LAP):
        own = column.only(lines)
        ticks = ["x" * (name_key(a) == name_key(b)) for a, b in zip(own.cells, names, strict=True)]
        roles[replace(own, cells=ticks)] = reading.roles[column]
    return replace(table, columns=list(roles)), replace(reading, roles=roles)


def _cars(reading: Reading, line: int) -> Iterator[tuple[str, str]]:
    """Yield each driver of a race, with what a cell for their place would say."""
    place = 0
    for column in reading.having(Role.PLACE, Role.STATUS):
        text = column.cells[line]
        if reading.roles[column] is Role.STATUS:
            yield from ((name, _status(column)) for name in _names(text.replace(",", ";")))
            continue
        place = place_named(column) or place + 1
        names = _names(text)
        for name in names:
            found = _WITH_STATUS.fullmatch(name)
            if found and figure(found[2]).status:
                yield found[1], f"{place} ({found[2]})"
            else:
                yield name, f"{place}=" if names[1:] else str(place)


def _status(column: Column) -> str:
    return column.text if figure(column.text).status else "DNF"


def _names(text: str) -> list[str]:
    return [name for name in _SEVERAL.split(text) if not is_blank(name)]
