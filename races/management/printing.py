"""Classifications on standard output."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.racing.order import Placing
from league.names import tidy
from league.sheets.writing import Table, to_csv

Figures = Mapping[str, Any]


def line_of(placing: Placing, **more: str) -> Figures:
    facts = {"status": placing.status, "laps": placing.laps, "turns": placing.turns}
    return {"position": placing.position, "driver": tidy(placing.name), **more, **facts}


def as_csv(lines: Sequence[Figures]) -> str:
    return to_csv(Table(list(lines[0]), [list(line.values()) for line in lines]))


def as_table(lines: Sequence[Figures]) -> str:
    rows = [list(lines[0]), *([str(value) for value in line.values()] for line in lines)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
