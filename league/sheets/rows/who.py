"""Whose each line of a table is."""

from league.sheets import cells
from league.sheets.roles.readings import Reading
from league.sheets.tables.columns import Table, filled_down
from league.sheets.vocabulary import Role
from league.words import Message
from league.words import gettext_noop as _

_AS_ABOVE = ("", '"', "〃")
_FILLED = Message("teams_filled", _("a driver with no team was put in the team above."))


def read_names(table: Table, reading: Reading) -> list[str]:
    """Return each line's driver, or in the teams' table its team."""
    team = reading.first(Role.TEAM)
    column = reading.first(Role.DRIVER) or reading.having(Role.TEAM)[0]
    texts = list(column.cells)
    if first := reading.first(Role.FIRST_NAME):
        texts = [" ".join(filter(None, pair)) for pair in zip(first.cells, texts, strict=True)]
    if team and not reading.by_row:
        # A driver who changed teams has a second line, with the name merged down.
        rounds = [race.main.numbers for race in reading.races()]
        for line in (n for n in range(1, len(texts)) if texts[n] in _AS_ABOVE and team.cells[n]):
            if not any(numbers[line] and numbers[line - 1] for numbers in rounds):
                texts[line] = texts[line - 1]
    return table.read(column.with_cells(texts), cells.name)


def read_teams(table: Table, reading: Reading) -> tuple[list[str], list[Message]]:
    """Return each driver's team. One written once, to the left of its drivers, holds for all."""
    column, driver = reading.first(Role.TEAM), reading.first(Role.DRIVER)
    if not (column and driver):
        return [""] * table.height, []
    is_written_once = column.values and "" in column.cells and not column.has_repeats
    if is_written_once and not reading.by_row and column in table.left_of(driver):
        return table.read(column.with_cells(filled_down(column.cells)), cells.optional_name), [
            _FILLED
        ]
    return table.read(column, cells.optional_name), []
