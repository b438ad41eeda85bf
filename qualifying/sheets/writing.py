"""A qualifying sheet as text, for typing into."""

from collections.abc import Iterable

from engine.laps import NotedLap
from league.sheets.writing import Cell, Table, to_csv
from qualifying.sheets.times import write_time
from qualifying.sheets.vocabulary import Role

_ALWAYS = (Role.DRIVER, Role.ROLLS, Role.OVERSHOT, Role.TIME, Role.FAILURE)
_WHEN_USED = (Role.PENALTIES, Role.ENGINE_ROLLS, Role.DEBRIS_ROLLS, Role.MARSHAL)


def write_sheet(rows: Iterable[tuple[str, NotedLap | None, str]]) -> str:
    """Return a sheet as CSV. Each row is a driver, their lap and its marshal, in order run."""
    records = [_record(*row) for row in rows]
    columns = [*_ALWAYS, *(c for c in _WHEN_USED if any(record.get(c) for record in records))]
    return to_csv(Table(list(map(str, columns)), [[r.get(c) for c in columns] for r in records]))


def _record(driver: str, lap: NotedLap | None, marshal: str) -> dict[Role, Cell]:
    if lap is None:
        return {Role.DRIVER: driver}
    return {
        Role.DRIVER: driver,
        Role.ROLLS: lap.rolls,
        Role.OVERSHOT: lap.overshot if lap.penalties is None else None,
        Role.PENALTIES: lap.penalties,
        Role.TIME: write_time(lap.time),
        Role.FAILURE: lap.failure,
        Role.ENGINE_ROLLS: " ".join(map(str, lap.engine_rolls)),
        Role.DEBRIS_ROLLS: " ".join(map(str, lap.debris_rolls)),
        Role.MARSHAL: marshal,
    }
