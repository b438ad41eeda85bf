"""Parts of a board, each with one option of a decision. A page's close-ups share one scenery."""

from collections.abc import Callable, Iterable, Sequence

from engine.analysis.shapes import Mistake, Way
from engine.boards.board import Board
from engine.drawing.layout import UNITS, lay_out
from engine.drawing.markup import element, line
from engine.drawing.svg import Marker, draw_pieces, draw_scenery

_MARGIN, _NARROWEST = 2 * UNITS, 13 * UNITS
# Width over height.
_SQUAREST, _FLATTEST = 4 / 3, 3
_CROSS = "m-9-9l18 18m0-18l-18 18"


def shared_scenery(board: Board, translate: Callable[[str], str] = str) -> str:
    """Return a hidden SVG that defines the scenery which a page's close-ups use."""
    scenery = element("g", "board", draw_scenery(board, translate), id="scenery")
    return element(
        "svg", "scenery", element("defs", "", scenery), width=0, height=0, aria_hidden="true"
    )


def draw_closeup(
    board: Board, mistake: Mistake, way: Way, cars: Sequence[Marker], label: str
) -> str:
    """Draw one option of a decision. Both get the same view, so that they can be compared."""
    spots = lay_out(board).spots
    both = mistake.chosen, mistake.better
    seen = [mistake.cell, *(cell for each in both for cell in each.path + each.ends + each.crashes)]
    trail = line(spots[cell][:2] for cell in (mistake.cell, *way.path))
    return element(
        "svg",
        "board closeup",
        element("use", href="#scenery"),
        element("path", "trail", d=trail, fill="none") if way.path else "",
        draw_pieces(board, cars, mistake.debris, zoom=1),
        *(element("circle", "end", cx=spots[c][0], cy=spots[c][1], r=10) for c in way.ends),
        *(element("path", "crash", d=f"M{spots[c][0]} {spots[c][1]}{_CROSS}") for c in way.crashes),
        viewBox=_view(spots[cell][:2] for cell in seen),
        role="img",
        aria_label=label,
        text_anchor="middle",
        stroke_linejoin="round",
    )


def _view(points: Iterable[tuple[int, int]]) -> str:
    xs, ys = zip(*points, strict=True)
    wide, high = max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN
    width = max(wide, high * _SQUAREST, _NARROWEST)
    height = max(high, width / _FLATTEST)
    left, top = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) - height) / 2
    return f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}"
