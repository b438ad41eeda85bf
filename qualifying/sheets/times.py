"""A stopwatch's time, as people write it."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal

from league import limits
from league.sheets.cells.figures import is_blank
from league.words import Refusal
from league.words import gettext_noop as _

_QUOTES = str.maketrans("\u2018\u2019\u2032\u00b4`\u201c\u201d\u2033", "'''''\"\"\"")
_UNITS = (
    (re.compile(r"(?:minutes?|minutos?|mins?|mn)\.?"), "m"),
    (re.compile(r"(?:seconde?s?|segundos?|secs?|segs?)\.?"), "s"),
)
_SECONDS = r"(?P<s>\d+)(?:[.,\"s](?P<part>\d*))?[\"s]?"
# What a phone's number pad allows, and what some stopwatches show.
_THREE_PARTS = re.compile(r"(?P<m>\d+)[.,:' ](?P<s>\d\d)[.,:' ](?P<part>\d{1,3})", re.ASCII)
_FORMS = (
    re.compile(_SECONDS, re.ASCII),
    re.compile(rf"(?:0+[:h])?(?P<m>\d+)[:'m]{_SECONDS}m?", re.ASCII),
    re.compile(r"(?P<m>\d+)['m]", re.ASCII),
    re.compile(r"0+:(?P<m>\d\d):(?P<s>\d\d):(?P<part>\d\d)", re.ASCII),
    _THREE_PARTS,
)
# A spreadsheet holds a time as a part of a day, and shows that if the cell loses its format.
_PART_OF_A_DAY = re.compile(r"0[.,]0\d{4,}|\d(?:[.,]\d+)?e-0?[2-4]", re.ASCII)
_DAY = 86_400
# It takes this many decimals of a day to tell hundredths of a second apart.
_DAY_DECIMALS = 7
# Above this many minutes, 0:58:31 is more likely to be seconds and hundredths.
_LONGEST_LIKELY_LAP = 20
# Below this many seconds, 1.42 is more likely to be minutes and seconds.
_SHORTEST_LIKELY_LAP = 10


def read_time(text: str) -> int | None:
    """Return whole hundredths, or None for a blank or a stopwatch that stayed at zero."""
    if is_blank(text):
        return None
    plain = _plain(text[:40])
    seconds = _seconds(plain)
    if seconds is None or len(text) > 40 or seconds * 100 > limits.LAP_TIME:
        template = _("“%(text)s” is not a lap time under an hour. Write it as 1:42.35 or 102.35.")
        raise Refusal("not_a_time", template, text=text[:40])
    if _is_in_doubt(plain, seconds):
        template = _(
            "“%(text)s” could be more than one time. Give the minutes, seconds and hundredths, "
            "as in 1:42.00 or 0:58.31."
        )
        raise Refusal("unclear_time", template, text=text)
    return int((seconds * 100).to_integral_value(ROUND_HALF_UP)) or None


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.translate(_QUOTES)).lower()
    plain = re.sub(r"(?<!\d) | (?!\d)", "", plain).replace("''", '"')
    for unit, letter in _UNITS:
        plain = unit.sub(letter, plain)
    # A twelve-hour clock shows the first hour of the day as 12.
    return re.sub(r"^12(:.+)am$", r"0\1", plain)


def _is_in_doubt(text: str, seconds: Decimal) -> bool:
    if _PART_OF_A_DAY.fullmatch(text):
        rounded = round(seconds / _DAY, _DAY_DECIMALS - 1) == seconds / _DAY
        return rounded and seconds != round(seconds, 2)
    if re.fullmatch(r"\d+:\d\d", text):
        return seconds > 60 * _LONGEST_LIKELY_LAP
    return bool(re.fullmatch(r"\d+(?:[.,]\d*)?", text)) and 0 < seconds < _SHORTEST_LIKELY_LAP


def _seconds(text: str) -> Decimal | None:
    if _PART_OF_A_DAY.fullmatch(text):
        return Decimal(text.replace(",", ".")) * _DAY
    clock = re.fullmatch(r"0+:(\d\d):(\d\d)", text, re.ASCII)
    short = clock and (int(clock[1]) > _LONGEST_LIKELY_LAP or int(clock[2]) >= 60)
    forms = (_THREE_PARTS,) if short else _FORMS
    found = next(filter(None, (form.fullmatch(text) for form in forms)), None)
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
