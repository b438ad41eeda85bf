"""Dates as people and spreadsheets write them."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

from league.names import plain_words
from league.words import Message, Question, Refusal, Unanswered
from league.words import gettext_noop as _

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
# The answer to "dates" from a reader that has no use for them, and so need not ask.
IGNORE = "ignore"

_MONTHS = (
    "january janvier enero",
    "february fevrier febrero",
    "march mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juin junio",
    "july juillet julio",
    "august aout agosto",
    "september septembre septiembre setiembre",
    "october octobre octubre",
    "november novembre noviembre",
    "december decembre diciembre",
)
# A weekday in front of figures, and a time of day behind.
_AROUND = re.compile(
    r"^[^\W\d]+\.?,? (?=\d\d?[-/.]\d\d?[-/.]\d)|(?:T|,? (?:[^\W\d]{1,3} ){0,2})\d\d?(?::\d\d|h).*"
)
_NO_YEAR = re.compile(r"\d\d?/\d\d?")
_NOT_FIXED = {"", "tba", "tbc", "tbd", "a definir", "a fixer", "a confirmar", "por confirmar"}
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d)")
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
# Looks ahead, so that candidates may overlap.
_IN_TEXT = re.compile(
    r"(?<![\w/.])(?=(?P<date>\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d? \d\d? \d{4}|\d{8}|\d{5}"
    r"|\d\d?[^\W\d]{0,2}\.?[ -](?:de |of )?[^\W\d]+\.?,?[ -](?:del? )?(?:\d\d){1,2}"
    r"|[^\W\d]+\.? \d\d?[^\W\d]{0,2},? \d{4}|\d{4} [^\W\d]+\.? \d\d?)(?![\d/]|:\d))"
)
_LEADS_A_DATE = re.compile(
    r"(?:\b(?:on|le|el) )?(?:\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu"
    r"|fri|sat|sun|"
    r"(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|lunes|martes|mi[eé]rcoles|jueves|viernes"
    r"|s[aá]bado|domingo|(?:lun|mar|mer|mi[eé]|jeu|jue|ven|vie|sam|s[aá]b|dim|dom)(?=\.))\.?,? )?$",
    re.IGNORECASE,
)
_TIME_OF_DAY = re.compile(r"^(?:T|,? (?:[^\W\d]{1,3} ){0,2})\d\d?(?:(?::\d\d)+|h\d*)(?: ?[ap]m)?")
_SERIAL_ZERO = dt.date(1899, 12, 30)
_LAST_MONTH = 12
# A two-digit year from here on is of the last century.
_OLD_YEARS = 70


def day_order(texts: Iterable[str], answers: Mapping[str, str]) -> str:
    """Return whether day or month comes first in a sheet. One such as 25/03/2026 settles it."""
    numeric = [found for text in texts if (found := _YEAR_LAST.fullmatch(_AROUND.sub("", text)))]
    for found in numeric:
        if max(int(found[1]), int(found[2])) > _LAST_MONTH:
            return DAY_FIRST if int(found[1]) > _LAST_MONTH else MONTH_FIRST
    doubtful = next((found for found in numeric if int(found[1]) != int(found[2])), None)
    answer = answers.get("dates") or answers.get("usual-dates")
    if doubtful is None or answer in (DAY_FIRST, MONTH_FIRST, IGNORE):
        return MONTH_FIRST if answer == MONTH_FIRST else DAY_FIRST
    asked = Message(
        "which_date", _("in a date such as %(text)s, which comes first?"), text=doubtful[0]
    )
    choices = {
        DAY_FIRST: Message("day_first", _("The day")),
        MONTH_FIRST: Message("month_first", _("The month")),
    }
    raise Unanswered([Question("dates", asked, choices)])


def to_date(text: str, order: str) -> dt.date | None:
    text = _AROUND.sub("", text[:80])
    if serial := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + dt.timedelta(days=int(serial[1]))
    parts = _year_month_day(text, order)
    if parts is None:
        return None
    year, month, day = parts
    if year < 100:
        year += 1900 if year >= _OLD_YEARS else 2000
    try:
        return dt.date(year, month, day)
    except ValueError:
        return None


def is_incomplete(text: str) -> bool:
    """Say whether a text is a date with no year, or one that has not been fixed."""
    words = plain_words(text[:80])
    day_and_month = len(words) == 2 and any(map(_month, words)) and any(map(str.isdecimal, words))
    return day_and_month or bool(_NO_YEAR.fullmatch(text)) or is_undecided(text)


def is_undecided(text: str) -> bool:
    return " ".join(plain_words(text[:80])).removeprefix("date ") in _NOT_FIXED


def is_part_of_a_date(text: str) -> bool:
    """Say whether a text holds a month beside a number, as "15 March" and "March 2027" do."""
    pairs = pairwise(plain_words(text[:80]))
    return any(any(map(_month, pair)) and any(w[0].isdecimal() for w in pair) for pair in pairs)


def looks_like_a_date(text: str) -> bool:
    return bool(to_date(text, DAY_FIRST)) or is_incomplete(text)


def read_date(text: str, order: str) -> dt.date:
    if date := to_date(text, order):
        return date
    raise not_a_date(text)


def not_a_date(text: str) -> Refusal:
    template = _("“%(text)s” is not a date. Write it as 2026-03-28, or leave it empty.")
    return Refusal("not_a_date", template, text=text[:40])


def split_off(text: str) -> tuple[str, str, str]:
    """Return what stands before the date in a line of text, the date, and what stands after it."""
    found = [
        each
        for each in _IN_TEXT.finditer(text)
        if _year_month_day(each["date"], DAY_FIRST) or _SERIAL.fullmatch(each["date"])
    ]
    if not found:
        return text, "", ""
    # In "Spa 2 March 15, 2027" the year is the one that is written in full.
    best = min(found, key=lambda each: not re.search(r"\d{4}", each["date"]))
    before = _LEADS_A_DATE.sub("", text[: best.start("date")])
    return before, best["date"], _TIME_OF_DAY.sub("", text[best.end("date") :])


def _year_month_day(text: str, order: str) -> tuple[int, int, int] | None:
    if found := _YEAR_FIRST.fullmatch(text):
        return int(found[1]), int(found[2] or found[4]), int(found[3] or found[5])
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        return (year, second, first) if order == DAY_FIRST else (year, first, second)
    numbers = re.findall(r"\d+", text)
    # The last one, because a weekday such as "mar." (mardi, martes) may stand in front.
    month = next(filter(None, map(_month, reversed(plain_words(text)))), None)
    match numbers:
        case [year, day] if month and len(year) == 4:
            return int(year), month, int(day[:4])
        case [day, year] if month and len(year) in (2, 4):
            return int(year), month, int(day[:4])
    return None


def _month(word: str) -> int | None:
    months = [
        number
        for number, names in enumerate(_MONTHS, start=1)
        if word[2:] and any(name.startswith(word) for name in names.split())
    ]
    return months[0] if len(months) == 1 else None
