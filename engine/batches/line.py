"""The racing line: from each cell, the step that most cars took."""

from itertools import groupby
from typing import NamedTuple

from engine.batches.tallies import Tally
from engine.boards.board import Board, Cell, crosses_line
from engine.dice import GEAR_DICE


class Stretch(NamedTuple):
    """Cells in a row that are most often driven in the same gear."""

    gear: int
    cells: tuple[Cell, ...]


def racing_line(board: Board, tally: Tally) -> list[Stretch]:
    """Return one lap from the finish line. It ends early where no car went further."""

    def passes(cell: Cell) -> dict[int, int]:
        return {gear: tally[f"gear {cell.name} {gear}"] for gear in GEAR_DICE}

    def usual_gear(cell: Cell) -> int:
        counts = passes(cell)
        return max(counts, key=counts.__getitem__)

    line = [max(board.finish, key=lambda cell: sum(passes(cell).values()))]
    while True:
        here = line[-1]
        steps = {other: tally[f"step {here.name} {other.name}"] for other in here.links}
        following = max(steps, key=steps.__getitem__)
        if not steps[following] or crosses_line(here, following):
            return [Stretch(gear, tuple(cells)) for gear, cells in groupby(line, usual_gear)]
        line.append(following)
