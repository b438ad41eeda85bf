"""Step 3: reads the cells. Here are names, ticks and counts, and `figures` has the places."""

import re
import unicodedata

from league import limits
from league.names import checked_name, tidy
from league.scoring.points import Points, read_points
from league.sheets.cells.figures import figure, is_blank
from league.sheets.vocabulary import numbered_round, squeezed, vocabulary
from league.words import Refusal
from league.words import gettext_noop as _

SPREADSHEET_ERROR = re.compile(r"#(N/A|(REF|VALUE|DIV/0|NUM|NULL)!|NAME\?)")

_TICKS = vocabulary(
    {
        True: "yes, y, x, 1, 1 0, true, oui, o, vrai, si, s, verdadero, ja, wahr, sim",
        False: "no, n, 0, 0 0, false, non, faux, falso, nein, falsch, nao, nee",
    }
)
_TICK_SIGNS = frozenset("*✓✔✅☑✗✘❌•●\u00d7")


def name(text: str) -> str:
    """Return a driver's or a team's name, which a broken formula is not."""
    if SPREADSHEET_ERROR.fullmatch(text):
        template = _("%(text)s is a spreadsheet error. Mend its formula.")
        raise Refusal("spreadsheet_error", template, text=text)
    return checked_name(text)


def optional_name(text: str) -> str:
    return "" if is_blank(text) else name(text)


def note(text: str) -> str | None:
    if len(text) > limits.REASON_LENGTH:
        template = _("a reason or note may have at most %(limit)s characters.")
        raise Refusal("reason_too_long", template, limit=limits.REASON_LENGTH)
    return tidy(text) or None


def points(text: str) -> Points | None:
    """Return a number of points, whatever unit or footnote stands behind it."""
    if is_blank(text):
        return None
    read = figure(text)
    if read.number is None or read.unknown:
        return read_points(text, signed=True)
    return read_points(str(read.number), signed=True)


def round_number(text: str) -> int:
    if not text:
        raise Refusal("no_round", _("the round is empty. Give its number."))
    found, read = numbered_round(unicodedata.normalize("NFKC", text)), figure(text)
    number = found[0] if found else None if read.unknown else read.number
    if not isinstance(number, int) or number < 1:
        template = _("“%(text)s” is not a round. Give its number: 1, 2, 3…")
        raise Refusal("not_a_round", template, text=text[:40])
    if number > limits.ROUNDS:
        raise too_many_rounds(number)
    return number


def too_many_rounds(number: int) -> Refusal:
    template = _("round %(round)s is past the limit of %(limit)s rounds a season.")
    return Refusal("too_many_rounds", template, round=number, limit=limits.ROUNDS)


def count(text: str, least: int = 0) -> int | None:
    """Return a whole number, written plainly or as 1st, 1er or P1."""
    if is_blank(text):
        return None
    read = figure(text)
    number = None if read.unknown else read.number
    if not isinstance(number, int) or not least <= number <= limits.WHOLE_NUMBER:
        template = _("“%(text)s” is not a whole number from %(least)s to %(most)s.")
        raise Refusal("not_whole", template, text=text[:40], least=least, most=limits.WHOLE_NUMBER)
    return number


def grid_slot(text: str) -> int | None:
    """Return a place on the grid. A start from the pit lane, or no start, has none."""
    has_none = squeezed(text) in ("pl", "pit", "pits", "pitlane") or figure(text).status
    return None if has_none and figure(text).number is None else count(text) or None


def is_tick(text: str) -> bool:
    return text.rstrip("\ufe0f") in _TICK_SIGNS or squeezed(text) in _TICKS


def tick(text: str) -> bool | None:
    if is_blank(text):
        return None
    if not is_tick(text):
        template = _("“%(text)s” is neither yes nor no. Write yes, or leave the cell empty.")
        raise Refusal("not_a_mark", template, text=text[:40])
    return _TICKS.get(squeezed(text), True)


def seconds(text: str) -> float:
    """Return a lap's time, closely enough to find the quickest. Anything else is 0."""
    found = re.fullmatch(r"(?:0+:)?(?:(\d{1,3})\D ?)??(\d{1,3})(?:\D{1,2}(\d{1,6}))?\D?", text)
    return 60 * int(found[1] or 0) + float(f"{found[2]}.{found[3] or 0}") if found else 0
