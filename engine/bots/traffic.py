"""How far other cars let a car go. A set of cells is an integer, with a bit for each cell."""

from functools import lru_cache

from engine.boards.board import Board, Cell

_REMEMBERED = 100_000


class Road:
    """It follows the arrows and leaves M2 aside, which only matters here by a cell or so."""

    def __init__(self, board: Board) -> None:
        self._cells = list(board.cells.values())
        self.bit = {cell: 1 << number for number, cell in enumerate(self._cells)}
        self._sections = [
            sum(self.bit[cell] for lane in section.lanes for cell in lane)
            for section in board.sections
        ]
        self._following: dict[int, int] = {}

    def corner_ahead(self, cell: Cell, stops: int) -> tuple[int, int]:
        """The cells of the next corner in which a stop is owed, and how many are owed there."""
        sections, here = self._sections, cell.section
        if stops < here.stops:
            return sections[here.index], here.stops - stops
        index = (here.index + (2 if here.stops else 1)) % len(sections)
        return sections[index], 0

    def reach(self, cell: Cell, cars: int, corner: int, most: int) -> tuple[int, int]:
        """The most cells that it can go, up to `most`, and the most that end inside the corner."""
        front, free, room, following = self.bit[cell], ~cars, 0, self._following
        for steps in range(1, most + 1):
            front = (following.get(front) or self._follow(front)) & free
            if not front:
                return steps - 1, room
            if front & corner:
                room = steps
        return most, room

    def _follow(self, front: int) -> int:
        if len(self._following) > _REMEMBERED:
            self._following.clear()
        onward, left = 0, front
        while left:
            number = left.bit_length() - 1
            left ^= 1 << number
            for other in self._cells[number].links:
                onward |= self.bit[other]
        self._following[front] = onward
        return onward


@lru_cache(maxsize=8)
def road_of(board: Board) -> Road:
    return Road(board)
