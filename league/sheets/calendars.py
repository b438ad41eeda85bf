"""A calendar as a commissioner pastes it: on each line a circuit, a date, or both."""

import datetime as dt
import re
from collections.abc import Mapping

from league.names import checked_name, plain_words
from league.sheets import dates
from league.sheets.lists import line_place, list_lines
from league.sheets.vocabulary import Hint, Meaning, Role, numbered_round
from league.words import Refusal, located
from league.words import gettext_noop as _

_HEADINGS: set[Meaning] = {Role.ROUND, Role.EVENT, Role.CIRCUIT, Hint.RACE, Role.DATE}
_MARKS = " ,;:|()-\u2013\u2014"
_SEPARATOR = re.compile(r"\s*[,;|()]\s*|:\s+|\s+[-\u2013\u2014]\s+")
# A number that a mark sets apart, or "R3" and "Round 3". "24 Hours" is a name.
_NUMBER = re.compile(
    r"(\d{1,3})(?:[.):,]\s*(?!\d)|[,)]\s*|\s+[-\u2013\u2014]\s+)|([^\W\d]+\.? ?\d{1,3})\b"
)
_FIGURES_OF_A_DATE = re.compile(r"\d[-/.]\d|^\d+$")
_LONGEST_LINE = 300


def read_calendar(
    text: str, answers: Mapping[str, str], first: int = 1
) -> list[tuple[str, dt.date | None]]:
    """Return each line's circuit and date. A line's own number must be the one that it will get."""
    lines = list_lines(text, _HEADINGS)
    if not lines:
        raise Refusal("no_rounds", _("there is no round here. Write one on each line."))
    texts = [", ".join(filter(None, line.cells))[:_LONGEST_LINE] for line in lines]
    parts = [dates.split_off(each) for each in texts]
    order = dates.day_order((date for _before, date, _after in parts), answers)
    calendar = []
    for number, (line, (before, date, after)) in enumerate(zip(lines, parts, strict=True), first):
        with located(line_place(line)):
            circuit = _circuit(_without_number(before, number, dated=bool(date)), after)
            calendar.append((circuit, dates.read_date(date, order) if date else None))
    return calendar


def _without_number(text: str, number: int, *, dated: bool) -> str:
    found = _NUMBER.match(text if dated or not text.isdecimal() else f"{text},")
    numbered = found and numbered_round(found[1] or found[2])
    if not (found and numbered):
        return text
    if numbered[0] != number:
        template = _(
            "it is numbered %(typed)s, but would be round %(number)s. Change the line, or the "
            "number of the first."
        )
        raise Refusal("other_number", template, typed=numbered[0], number=number)
    return text[found.end() :]


def _circuit(before: str, after: str) -> str:
    """Return the name on either side of the date, less any "TBD"."""
    names = [name for side in (before, after) if (name := _without_undecided(side))]
    if len(names) > 1:
        template = _("there are words on both sides of the date. Keep the circuit, and its date.")
        raise Refusal("two_circuits", template)
    for part in _SEPARATOR.split("".join(names)):
        if part and (dates.is_part_of_a_date(part) or _FIGURES_OF_A_DATE.search(part)):
            raise dates.not_a_date(part)
    return checked_name(names[0]) if names else ""


def _without_undecided(text: str) -> str:
    for part in _SEPARATOR.split(text):
        if part and dates.is_undecided(part):
            text = text.replace(f"({part})", "").replace(part, "")
    words = text.split()
    if words and plain_words(words[-1]) and dates.is_undecided(words[-1]):
        text = " ".join(words[:-1])
    # Brackets that are part of a name stay.
    text = text.strip(_MARKS.replace("()", "")).removeprefix(")").removesuffix("(")
    return text.strip(_MARKS.replace("()", ""))
