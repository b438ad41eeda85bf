"""A qualifying sheet as text, for typing into."""

from collections.abc import Iterable

from engine.laps import NotedLap
from league.sheets.writing import Cell, Table, to_csv
from qualifying.sheets.headings import Column
from qualifying.sheets.times import write_time

_ALWAYS = (Column.DRIVER, Column.ROLLS, Column.OVERSHOT, Column.TIME, Column.FAILURE)
_WHEN_USED = (Column.PENALTIES, Column.ENGINE_ROLLS, Column.DEBRIS_ROLLS, Column.MARSHAL)


def write_sheet(rows: Iterable[tuple[str, NotedLap | None, str]]) -> str:
    """Each row is a driver, their lap and its marshal, in running order."""
    records = [_record(*row) for row in rows]
    columns = [*_ALWAYS, *(c for c in _WHEN_USED if any(record.get(c) for record in records))]
    return to_csv(Table(list(map(str, columns)), [[r.get(c) for c in columns] for r in records]))


def _record(driver: str, lap: NotedLap | None, marshal: str) -> dict[Column, Cell]:
    if lap is None:
        return {Column.DRIVER: driver}
    return {
        Column.DRIVER: driver,
        Column.ROLLS: lap.rolls,
        Column.OVERSHOT: lap.overshot if lap.penalties is None else None,
        Column.PENALTIES: lap.penalties,
        Column.TIME: write_time(lap.time),
        Column.FAILURE: lap.failure,
        Column.ENGINE_ROLLS: " ".join(map(str, lap.engine_rolls)),
        Column.DEBRIS_ROLLS: " ".join(map(str, lap.debris_rolls)),
        Column.MARSHAL: marshal,
    }
