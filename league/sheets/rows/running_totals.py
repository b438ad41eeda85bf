"""Rewrites a table whose rounds hold the points so far as one of each round's points."""

from collections.abc import Sequence
from dataclasses import replace

from league.scoring.points import Points
from league.sheets.roles.likeness import agree, is_running, scored
from league.sheets.roles.readings import Reading
from league.sheets.tables.columns import Column, Table
from league.sheets.vocabulary import Role
from league.words import Message
from league.words import gettext_noop as _

RUNNING = Message(
    "running_totals", _("the rounds hold running totals, so each counts for what it adds.")
)


def running_totals(reading: Reading) -> list[Column]:
    """Return the rounds' columns if they can only be running totals."""
    columns = list(filter(scored, reading.having(Role.POINTS)))
    if reading.by_row or reading.having(Role.PLACE) or not is_running(columns):
        return []
    # After two rounds, the second may only have had double points.
    total = reading.first(Role.TOTAL)
    return columns if (agree(total, columns[-1]) if total else columns[2:]) else []


def as_gains(table: Table, reading: Reading, columns: Sequence[Column]) -> tuple[Table, Reading]:
    so_far: list[Points] = [0] * table.height
    gains = {}
    for column in columns:
        lines = list(zip(column.cells, column.numbers, so_far, strict=True))
        cells = [text if now is None else str(now - before) for text, now, before in lines]
        gains[column] = replace(column, cells=cells)
        so_far = [before if now is None else now for _text, now, before in lines]
    roles = {gains.get(column, column): role for column, role in reading.roles.items()}
    return replace(table, columns=list(roles)), replace(reading, roles=roles)
