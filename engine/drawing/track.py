"""The parts of a board's picture that never change in a race.

The colours here are for a page without board.css, whose rules take their place.
"""

import cmath
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from engine.boards.board import Board, Cell, Lane, PitLane
from engine.drawing.layout import Layout, lay_out
from engine.drawing.loop import HALF_WIDTH, LANE_WIDTH, PIT_FAR, PIT_NEAR
from engine.drawing.markup import element, line

_RED, _PAINT, _BLACK, _SEAM = "#e0352b", "#fff", "#111", "#9aa1ad"


@lru_cache(maxsize=16)
def draw_track(board: Board) -> str:
    layout = lay_out(board)
    track = [cell for cell in board.cells.values() if cell.on_track]
    bends = [cell for cell in track if cell.in_corner]
    parts = [
        _pit_road(layout, board.pit) if board.pit else "",
        _stroke("verge", _verges(layout), "#2b303b", 9),
        _stroke("kerb", _kerbs(layout, board), _PAINT, 13),
        _stroke("kerb-stripes", _kerbs(layout, board), _RED, 13, stroke_dasharray=12),
        _cells("straights", layout, (cell for cell in track if not cell.in_corner), "#555c69"),
        _cells("corners", layout, bends, "#6b7280"),
        _stroke("arrows", "".join(a for cell in bends for a in _arrows(layout, cell)), _PAINT, 1.5),
        _stroke("limits", _limits(layout, board), _RED, 5),
        _finish(layout, board),
        _stroke("grid-marks", "".join(_bracket(layout, cell) for cell in board.grid), _PAINT, 3),
        _numbers("grid-numbers", layout, enumerate(board.grid, start=1), _PAINT),
        _numbers("box-numbers", layout, board.pit.boxes.items(), "#15181e") if board.pit else "",
    ]
    return "".join(parts)


def _path(layout: Layout, points: Iterable[complex]) -> str:
    return line(map(layout.pixel, points))


def _stroke(kind: str, path: str, colour: str, width: float, **more: object) -> str:
    return element("path", kind, d=path, fill="none", stroke=colour, stroke_width=width, **more)


def _cells(kind: str, layout: Layout, cells: Iterable[Cell], fill: str) -> str:
    shapes = (
        element("path", data_cell=cell.name, d=_path(layout, layout.outline(cell)) + "z")
        for cell in cells
    )
    return element("g", kind, *shapes, fill=fill, stroke=_SEAM, stroke_width=1.5)


def _run(layout: Layout, start: float, end: float, offset: float) -> list[complex]:
    """Return a long edge's points, taken a piece at a time because it may bend both ways."""
    pieces = 1 + int(abs(end - start) / layout.loop.step)
    marks = [start + (end - start) * n / pieces for n in range(pieces + 1)]
    points = (p for a, b in pairwise(marks) for p in layout.loop.edge(a, b, offset)[1:])
    return [layout.loop.point(start, offset), *points]


def _verges(layout: Layout) -> str:
    edges = (_run(layout, 0, layout.spans.lap, side * HALF_WIDTH) for side in (-1, 1))
    return "".join(_path(layout, edge) + "z" for edge in edges)


def _kerbs(layout: Layout, board: Board) -> str:
    paths = []
    for corner in board.corners:
        for lane in (Lane.L, Lane.R):
            cells = corner.lanes[lane]
            start = layout.spans.cells[cells[0]][0]
            length = sum(front - back for back, front in map(layout.spans.cells.__getitem__, cells))
            edge = _run(layout, start, start + length, (lane - 1) * HALF_WIDTH)
            paths.append(_path(layout, edge))
    return "".join(paths)


def _arrows(layout: Layout, cell: Cell) -> Iterator[str]:
    forward = cmath.rect(1, layout.heading(cell))
    tail = layout.centre(cell) - 0.2 * forward
    for sideways in sorted({(o.lane > cell.lane) - (o.lane < cell.lane) for o in cell.links}):
        way = forward * cmath.rect(1, 0.85 * sideways)
        tip = tail + way * (0.35 if sideways else 0.48)
        barbs = (tip - way * (0.1 + 0.06j), tip, tip - way * (0.1 - 0.06j))
        yield _path(layout, (tail, tip)) + _path(layout, barbs)


def _steps_across(layout: Layout, cells: Iterable[Cell]) -> str:
    """Return the stepped line along the back edges of one cell in each lane."""
    lap, points, previous = layout.spans.lap, list[complex](), None
    for cell in cells:
        back, (left, right) = layout.spans.cells[cell][0], layout.sides(cell)
        if previous is None:
            points.append(layout.loop.point(back, left))
        else:
            back += round((previous - back) / lap) * lap
            points += _run(layout, previous, back, left)[1:]
        points.append(layout.loop.point(back, right))
        previous = back
    return _path(layout, points)


def _limits(layout: Layout, board: Board) -> str:
    return "".join(_steps_across(layout, (lane[0] for lane in s.lanes)) for s in board.sections)


def _finish(layout: Layout, board: Board) -> str:
    path = _steps_across(layout, board.finish)
    if board.pit:
        first = next(cell for cell in board.pit.cells if cell.past_line)
        path += _steps_across(layout, [first])
    chequers = _stroke("finish-chequers", path, _BLACK, 8, stroke_dasharray="8 9")
    return _stroke("finish", path, _PAINT, 12) + chequers


def _bracket(layout: Layout, cell: Cell) -> str:
    front, middle = layout.spans.cells[cell][1] - 0.09, sum(layout.sides(cell)) / 2
    half = LANE_WIDTH / 2 - 0.09
    corners = ((-0.16, -half), (0, -half), (0, half), (-0.16, half))
    return _path(layout, (layout.loop.point(front + on, middle + side) for on, side in corners))


def _numbers(kind: str, layout: Layout, cells: Iterable[tuple[int, Cell]], colour: str) -> str:
    spots = ((number, layout.spots[cell.name]) for number, cell in cells)
    labels = (element("text", "", str(number), x=x, y=y + 6) for number, (x, y, _angle) in spots)
    return element("g", kind, *labels, fill=colour, font_size=17)


def _pit_road(layout: Layout, pit: PitLane) -> str:
    (leaves, rejoins), side = layout.spans.pit_road, layout.spans.pit_side
    start, end = layout.spans.of_lane(pit.cells)
    outline = [
        *_ramp(layout, leaves, start, side * HALF_WIDTH, side * PIT_FAR),
        *_run(layout, start, end, side * PIT_FAR),
        *_ramp(layout, end, rejoins, side * PIT_FAR, side * HALF_WIDTH),
        *_run(layout, rejoins, leaves, side * HALF_WIDTH),
    ]
    wall = _path(layout, _run(layout, start + 0.6, end - 0.6, side * (PIT_NEAR - 0.06)))
    return (
        element("path", "pit-road", d=_path(layout, outline) + "z", fill="#49688f")
        + _cells("pit-lane", layout, pit.cells, "#49688f")
        + _cells("boxes", layout, pit.boxes.values(), "#e3e7ee")
        + _stroke("pit-wall", wall, _PAINT, 4)
    )


def _ramp(layout: Layout, start: float, end: float, one: float, other: float) -> Iterator[complex]:
    pieces = 6 + int((end - start) / layout.loop.step)
    for share in (n / pieces for n in range(pieces + 1)):
        eased = share * share * (3 - 2 * share)
        yield layout.loop.point(start + share * (end - start), one + eased * (other - one))
