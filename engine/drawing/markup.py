"""SVG elements and paths as text."""

import re
from collections.abc import Iterable
from html import escape
from itertools import pairwise

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def text(words: object) -> str:
    return str(words) if type(words) is int else escape(_NOT_XML.sub("", str(words)))


def element(name: str, kind: str = "", /, *children: str, **attributes: object) -> str:
    """Return an element of class `kind`. `children` are markup: pass words through `text`."""
    named = ({"class": kind} if kind else {}) | attributes
    opening = name + "".join(f' {k.replace("_", "-")}="{text(v)}"' for k, v in named.items())
    return f"<{opening}>{''.join(children)}</{name}>" if children else f"<{opening}/>"


def line(pixels: Iterable[tuple[int, int]]) -> str:
    """Return path data, in relative steps because they are shorter."""
    points = list(pixels)
    steps = " ".join(f"{x - x0} {y - y0}" for (x0, y0), (x, y) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{steps}".replace(" -", "-")
