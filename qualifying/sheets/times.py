"""A stopwatch's time, as people write it."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal

from league import limits
from league.sheets.cells import is_blank
from league.words import Refusal
from league.words import gettext_noop as _

_QUOTES = str.maketrans("\u2018\u2019\u2032\u00b4`\u201c\u201d\u2033", "'''''\"\"\"")
_SECONDS = r"(?P<s>\d+)(?:(?:[.,]|\"|s)(?P<part>\d*))?(?:\"|s|secs?|seconds?)?"
_FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        _SECONDS,
        rf"(?:0+:)?(?P<m>\d+)(?::|'|m|mn|min){_SECONDS}",
        r"(?P<m>\d+)(?:'|m|mn|min)",
        # What a phone's number pad allows, and what some stopwatches show.
        r"(?P<m>\d+)[.,:'](?P<s>\d\d)[.,:'](?P<part>\d{1,3})",
    )
]
# A spreadsheet holds a time as a part of a day, and shows that if the cell loses its format.
_PART_OF_A_DAY = re.compile(r"0[.,]0\d{4,}")
# Above this many minutes, 0:58:31 is more likely to be seconds and hundredths.
_LONGEST_LIKELY_LAP = 20


def read_time(text: str) -> int | None:
    """Whole hundredths. A blank, or a stopwatch that stayed at zero, is no time."""
    if is_blank(text):
        return None
    plain = unicodedata.normalize("NFKC", text[:40].translate(_QUOTES)).lower()
    plain = re.sub(r"(?<!\d) | (?!\d)", "", plain).replace("''", '"')
    seconds = _seconds(plain)
    if seconds is None or len(text) > 40 or seconds * 100 > limits.LAP_TIME:
        template = _("“%(text)s” is not a lap time under an hour. Write it as 1:42.35 or 102.35.")
        raise Refusal("not_a_time", template, text=text[:40])
    return int((seconds * 100).to_integral_value(ROUND_HALF_UP)) or None


def _seconds(text: str) -> Decimal | None:
    if _PART_OF_A_DAY.fullmatch(text):
        return Decimal(text.replace(",", ".")) * 86_400
    clock = re.fullmatch(r"0+:(\d\d):(\d\d)", text, re.ASCII)
    short = clock and (int(clock[1]) > _LONGEST_LIKELY_LAP or int(clock[2]) >= 60)
    found = next(filter(None, (form.fullmatch(text) for form in _FORMS[3 if short else 0 :])), None)
    if found is None:
        return None
    parts = found.groupdict()
    seconds = Decimal(f"{parts.get('s') or 0}.{parts.get('part') or 0}")
    if "m" in parts and seconds >= 60:
        return None
    return 60 * int(parts.get("m") or 0) + seconds


def write_time(hundredths: int | None) -> str:
    if hundredths is None:
        return ""
    minutes, rest = divmod(hundredths, 6000)
    return f"{minutes}:{rest // 100:02}.{rest % 100:02}"
