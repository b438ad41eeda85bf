"""A table as the picture that a shared link unfurls with."""

import io
from functools import cache
from importlib.resources import files
from typing import Literal, cast

from PIL import Image, ImageDraw, ImageFont

from clubsite.website.shapes import Listing, ListingRow

# The size that Open Graph readers show uncropped.
WIDTH, HEIGHT = 1200, 630
LINES = 10
_MARGIN, _TOP, _ROW, _GAP = 56, 190, 80, 32
_PAGE, _CARD, _INK, _SOFT, _ACCENT = "#14171d", "#222732", "#ffffff", "#aab2c0", "#d92d20"

Weight = Literal["Regular", "Bold"]


def picture(listing: Listing) -> bytes:
    """Draw the first ten lines as a PNG, in two columns if there are more than five."""
    image = Image.new("RGB", (WIDTH, HEIGHT), _PAGE)
    pen, room = ImageDraw.Draw(image), WIDTH - 2 * _MARGIN
    pen.rectangle((0, 0, WIDTH, 10), _ACCENT)
    _write(pen, (_MARGIN, 76), listing.title, _font("Bold", 52), room)
    if not listing.sections:
        _write(pen, (_MARGIN, 136), listing.source, _font("Regular", 28), room, _SOFT)
        for number, note in enumerate(listing.notes[:5]):
            _write(pen, (_MARGIN, _TOP + 50 + number * _ROW), note, _font("Regular", 36), room)
    else:
        section = listing.sections[0]
        about = " · ".join(filter(None, (listing.source, *listing.notes, section.caption)))
        _write(pen, (_MARGIN, 136), about, _font("Regular", 28), room, _SOFT)
        lines = section.lines[:LINES]
        width = room if len(lines) <= LINES // 2 else (room - _GAP) // 2
        for number, line in enumerate(lines):
            column, row = divmod(number, LINES // 2)
            _draw_line(pen, line, _MARGIN + column * (width + _GAP), _TOP + row * _ROW, width)
    content = io.BytesIO()
    image.save(content, "PNG")
    return content.getvalue()


def _draw_line(pen: ImageDraw.ImageDraw, line: ListingRow, left: int, top: int, width: int) -> None:
    bold, middle, right = _font("Bold", 30), top + 36, left + width - 20
    pen.rounded_rectangle((left, top, left + width, top + 72), 10, _CARD)
    pen.text((left + 34, middle), line.position_text, _SOFT, bold, "mm")
    if line.colour:
        pen.rounded_rectangle((left + 68, top + 14, left + 74, top + 58), 3, line.colour)
    pen.text((right, middle), line.figure_text, _INK, bold, "rm")
    start = left + 90
    room = right - bold.getlength(line.figure_text) - 20 - start
    _write(pen, (start, middle - 12 if line.detail else middle), line.name, bold, room)
    _write(pen, (start, middle + 19), line.detail, _font("Regular", 20), room, _SOFT)


def _write(
    pen: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    font: ImageFont.FreeTypeFont,
    room: float,
    colour: str = _INK,
) -> None:
    """Draw text, cut short with an ellipsis if it is wider than its room."""
    while len(text) > 1 and font.getlength(text) > room:
        text = text[:-2].rstrip() + "…"
    pen.text(at, text, colour, font, "lm")


@cache
def _font(weight: Weight, size: int) -> ImageFont.FreeTypeFont:
    """Load the panel's own typeface, which is installed wherever Pitboard is."""
    file = files("unfold") / f"static/unfold/fonts/inter/Inter-{weight}.woff2"
    try:
        return ImageFont.truetype(io.BytesIO(file.read_bytes()), size)
    except OSError:
        # A Pillow built without Brotli cannot read WOFF2. Its own typeface lacks most accents.
        return cast(ImageFont.FreeTypeFont, ImageFont.load_default(size))
