"""Where every cell of a board lies in its picture."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from engine.boards.board import Board, Cell, Lane
from engine.drawing.loop import BOX_FAR, LANE_WIDTH, PIT_FAR, PIT_NEAR, Loop
from engine.drawing.room import Ground
from engine.drawing.signs import SIGN, place_signs
from engine.drawing.solver import solve
from engine.drawing.spans import Spans, measure
from engine.drawing.wishes import wishes_of

# The picture's units in a cell's length: enough that whole numbers draw smooth curves.
UNITS = 40
_MARGIN = 0.8
_BEST_SHAPE, _SQUAREST = 1.8, 1.3
# A picture up to this wide, in cells, has cars and signs at their natural size.
_READABLE_WIDTH = 72


@dataclass(frozen=True, eq=False)
class Layout:
    loop: Loop
    spans: Spans
    # The picture's top left corner, and its width and height, in cells.
    origin: complex
    size: complex
    # The middle of each corner's sign.
    signs: Sequence[complex]
    # How much cars and signs are enlarged, to be read when the whole board is shown.
    zoom: float

    @cached_property
    def spots(self) -> dict[str, tuple[int, int, int]]:
        """Each cell's centre in the picture's units, and its heading in degrees, by name."""
        return {
            cell.name: (
                *self.pixel(self.centre(cell)),
                round(math.degrees(self.heading(cell))) % 360,
            )
            for cell in self.spans.cells
        }

    def pixel(self, point: complex) -> tuple[int, int]:
        point = (point - self.origin) * UNITS
        return round(point.real), round(point.imag)

    def sides(self, cell: Cell) -> tuple[float, float]:
        """Return how far its two long sides are to the right of the centre line."""
        if cell.on_track:
            return (cell.lane - 1.5) * LANE_WIDTH, (cell.lane - 0.5) * LANE_WIDTH
        near, far = (PIT_NEAR, PIT_FAR) if cell.lane is Lane.PIT else (PIT_FAR, BOX_FAR)
        return near * self.spans.pit_side, far * self.spans.pit_side

    def centre(self, cell: Cell) -> complex:
        return self.loop.point(self.spans.middle(cell), sum(self.sides(cell)) / 2)

    def heading(self, cell: Cell) -> float:
        return self.loop.heading(self.spans.middle(cell))

    def outline(self, cell: Cell) -> list[complex]:
        (back, front), (one, other) = self.spans.cells[cell], self.sides(cell)
        return self.loop.edge(back, front, one) + self.loop.edge(front, back, other)


@lru_cache(maxsize=16)
def lay_out(board: Board) -> Layout:
    spans = measure(board)
    wishes = wishes_of(board, spans)
    loop = _landscape(solve(wishes), spans.middle(board.finish[Lane.M]))
    ground = Ground(loop, wishes.pits)
    zoom = max(1, _bounds(loop.nodes)[1].real / _READABLE_WIDTH)
    corners = [spans.of_lane(corner.lanes[Lane.M]) for corner in board.corners]
    signs = place_signs(ground, corners, zoom)
    boxes = [(c, r * (1 + 1j)) for c, r in zip(ground.centres, ground.radii, strict=True)]
    boxes += [(sign, SIGN * zoom / 2) for sign in signs]
    extremes = [middle + way * half for middle, half in boxes for way in (-1, 1)]
    origin, tight = _bounds(extremes)
    height = tight.imag + 2 * _MARGIN
    size = complex(max(tight.real + 2 * _MARGIN, height * _SQUAREST), height)
    return Layout(loop, spans, origin - (size - tight) / 2, size, signs, zoom)


def _landscape(loop: Loop, line: float) -> Loop:
    """Turn the loop to fill a wide page, with a level start straight if that costs little."""
    level = -loop.heading(line)

    def page_width(degrees: int) -> float:
        turn = cmath.rect(1, level + math.radians(degrees))
        size = _bounds([node * turn for node in loop.nodes[::2]])[1]
        is_level = degrees == 0 and size.real > 1.15 * size.imag
        return max(size.real, size.imag * _BEST_SHAPE) * (0.85 if is_level else 1)

    heading = level + math.radians(min(range(-90, 90, 5), key=page_width))
    turned = Loop(loop.turns, loop.step, heading)
    origin, size = _bounds(turned.nodes)
    is_low = turned.point(line).imag > (origin + size / 2).imag
    return turned if is_low else Loop(loop.turns, loop.step, heading + math.pi)


def _bounds(points: Sequence[complex]) -> tuple[complex, complex]:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))
