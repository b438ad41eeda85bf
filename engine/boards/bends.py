"""The `bend` lines, which shape a board's picture and change nothing in a race."""

import re
from collections.abc import Iterable, Sequence

from engine.boards.board import Section
from engine.boards.lines import BoardLine
from engine.words import gettext_noop as _

_ANGLE = re.compile(r"([LR])([0-9]{1,3})°?|0", re.IGNORECASE)
_MOST_DEGREES, _MOST_ANGLES = 270, 12


def read_bends(
    lines: Iterable[BoardLine], sections: Sequence[Section]
) -> dict[Section, tuple[int, ...]]:
    named = {section.name: section for section in sections}
    bends: dict[Section, tuple[int, ...]] = {}
    for line in lines:
        if not 1 <= len(line.words) - 1 <= _MOST_ANGLES:
            template = _("“bend” takes a section and 1 to %(most)s angles, as in bend c2 L60 R90.")
            raise line.error("bend_words", template, most=_MOST_ANGLES)
        name, *angles = line.words
        if not (section := named.get(name.lower())):
            template = _("the track has no straight or corner %(section)s.")
            raise line.error("unknown_section", template, section=name[:20])
        if section in bends:
            template = _("%(section)s has a “bend” already. Put all its angles on one line.")
            raise line.error("bend_twice", template, section=section.name)
        bends[section] = tuple(_degrees(line, word) for word in angles)
    return bends


def _degrees(line: BoardLine, word: str) -> int:
    angle = _ANGLE.fullmatch(word)
    if not angle or int(angle[2] or 0) > _MOST_DEGREES:
        template = _("“%(word)s” is not an angle. Use 0, or L or R with up to %(most)s degrees.")
        raise line.error("bad_angle", template, word=word[:20], most=_MOST_DEGREES)
    return int(angle[2] or 0) * (-1 if word[0] in "Ll" else 1)
