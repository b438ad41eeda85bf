"""Rewrites a table whose rounds hold the points so far as one of each round's points."""

from dataclasses import replace

from league.scoring.points import Points
from league.sheets.roles.likeness import agree, is_running, scored
from league.sheets.roles.readings import Reading
from league.sheets.tables.columns import Table
from league.sheets.vocabulary import Role
from league.words import Message
from league.words import gettext_noop as _

NOTE = Message(
    "running_totals", _("the rounds hold running totals, so each counts for what it adds.")
)


def are_given(reading: Reading) -> bool:
    """Say whether the rounds' figures can only be running totals."""
    columns, total = list(filter(scored, reading.having(Role.POINTS))), reading.first(Role.TOTAL)
    if reading.by_row or reading.having(Role.PLACE) or not is_running(columns):
        return False
    # After two rounds, the second may only have had double points.
    return agree(total, columns[-1]) if total else bool(columns[2:])


def as_gains(table: Table, reading: Reading) -> tuple[Table, Reading]:
    so_far: list[Points] = [0] * table.height
    gains = {}
    for column in filter(scored, reading.having(Role.POINTS)):
        lines = list(zip(column.cells, column.numbers, so_far, strict=True))
        gains[column] = column.with_cells(
            [text if now is None else str(now - before) for text, now, before in lines]
        )
        so_far = [before if now is None else now for _text, now, before in lines]
    columns = [gains.get(column, column) for column in table.columns]
    return replace(table, columns=columns), reading.of_columns(columns)
