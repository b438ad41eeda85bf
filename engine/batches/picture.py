"""A board with its racing line drawn over it."""

from collections.abc import Callable, Sequence

from engine.batches.line import Stretch
from engine.boards.board import Board
from engine.drawing.layout import lay_out
from engine.drawing.markup import element, line
from engine.drawing.svg import draw_board

# Near the colours of the game's dice, and light enough for the road and for a dark figure.
GEAR_COLOURS = {1: "#ffe14d", 2: "#ffa53d", 3: "#ff7a70", 4: "#5fdc8f", 5: "#d3a4ff", 6: "#6cc4ff"}
_INK = "#111"
# A shorter stretch has no room for its number.
_LABELLED_CELLS = 2


def draw_line(
    board: Board, stretches: Sequence[Stretch], *, translate: Callable[[str], str] = str
) -> str:
    layout = lay_out(board)
    paths, labels = [], []
    behind: list[tuple[int, int]] = []
    for gear, cells in stretches:
        points = [layout.spots[cell.name][:2] for cell in cells]
        if len(joined := behind + points) > 1:
            paths.append(element("path", d=line(joined), stroke=GEAR_COLOURS[gear]))
        if len(cells) >= _LABELLED_CELLS:
            labels.append(_label(gear, *points[len(points) // 2], layout.zoom))
        behind = points[-1:]
    width = round(14 * layout.zoom)
    drawn = element(
        "g", "racing-line", "", *paths, fill="none", stroke_width=width, stroke_linecap="round"
    )
    picture = draw_board(board, translate=translate).removesuffix("</svg>")
    return "".join((picture, drawn, *labels, "</svg>"))


def _label(gear: int, x: int, y: int, zoom: float) -> str:
    return element(
        "g",
        "line-gear",
        element("circle", r=27, fill=GEAR_COLOURS[gear], stroke=_INK, stroke_width=3),
        element("text", "", str(gear), y=13, fill=_INK, font_size=38, font_weight=750),
        transform=f"translate({x} {y}) scale({zoom:.2f})",
    )
