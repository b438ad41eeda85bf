"""Finds open ground beside each corner for its sign."""

from collections.abc import Iterator, Sequence

from engine.drawing.loop import HALF_WIDTH, Loop
from engine.drawing.room import Ground
from engine.drawing.spans import Span

# Its width and height.
SIGN = 4.5 + 1.8j
_GAP = 0.25


def place_signs(ground: Ground, corners: Sequence[Span], zoom: float) -> list[complex]:
    half, placed = SIGN * zoom / 2, list[complex]()
    for corner in corners:
        apex, reach = ground.loop.point(sum(corner) / 2), 8 * abs(half)
        discs = zip(ground.centres, ground.radii, strict=True)
        track = [(centre, radius) for centre, radius in discs if abs(centre - apex) < reach]
        signs = [sign for sign in placed if abs(sign - apex) < reach]
        tried = []
        for place in _places(ground.loop, corner, half):
            if all(_distance(place - sign, 2 * half) > _GAP for sign in signs) and all(
                _distance(place - centre, half) > radius for centre, radius in track
            ):
                break
            tried.append(place)
        else:
            place = tried[0]
        placed.append(place)
    return placed


def _places(loop: Loop, corner: Span, half: complex) -> Iterator[complex]:
    """Yield places for a sign, the best first: near the corner's middle, on its outside."""
    start, end = corner
    outside = -1 if loop.heading(end) > loop.heading(start) else 1
    for gap in (2 * _GAP, 1.2, 2.2, 3.5):
        for share in (0.5, 0.3, 0.7, 0.1, 0.9):
            along = start + share * (end - start)
            for side in (outside, -outside):
                edge = loop.point(along, side * HALF_WIDTH)
                away = (edge - loop.point(along)) / HALF_WIDTH
                yield edge + away * (gap + abs(away.real) * half.real + abs(away.imag) * half.imag)


def _distance(point: complex, half: complex) -> float:
    """Return a point's distance from a rectangle round the origin."""
    return abs(complex(max(abs(point.real) - half.real, 0), max(abs(point.imag) - half.imag, 0)))
