"""Which columns of a sheet with names down are rounds, and what each round is called."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from league.names import checked_name, plain_words
from league.scoring.points import to_number
from league.sheets import cells, dates
from league.sheets.headings import Header, numbered_round
from league.sheets.sheet import Event
from league.sheets.tabs import Line
from league.words import Refusal
from league.words import gettext_noop as _

# "24 Hours" starts like "3 Harbour", so a number before a name counts only if others are numbered.
BARE_NUMBER_AND_NAME = re.compile(r"\d+\W+\D")
# A cell such as "1*" is refused, rather than its round left out.
_MARKED_FIGURE = re.compile(r"\d{1,3}(?:[.,]\d+)? ?(?:[*†‡+?!]+|[A-Za-z]{1,2}|\(.{1,9}\))")


@dataclass(frozen=True, slots=True)
class RoundColumn:
    index: int
    heading: str
    number: int
    event: Event
    # False if the heading gave no number, and it was counted from the left.
    numbered: bool


def round_columns(
    header: Header,
    below: Line | None,
    lines: Sequence[Line],
    first: int,
    answers: Mapping[str, str],
) -> list[RoundColumn]:
    """`below` is a second line of headings, and `first` the number to start counting from."""
    headings = {index: header.line.cell(index) for index in _candidates(header, lines)}
    numbers = _numbers(headings)
    numbers |= _in_step(headings, numbers)
    seconds = {index: below.cell(index) if below else "" for index in headings}
    order = dates.day_order([*headings.values(), *seconds.values()], answers)
    columns: list[RoundColumn] = []
    for index, heading in headings.items():
        number, name = numbers.get(index, (columns[-1].number + 1 if columns else first, heading))
        if numbers and index not in numbers and plain_words(heading) not in (["final"], ["finale"]):
            continue
        if any(column.number == number for column in columns):
            template = _("round %(round)s has two columns. Keep one.")
            raise Refusal("round_twice", template, round=number)
        event = _event([name, seconds[index]], order)
        columns.append(
            RoundColumn(index, heading, cells.round_number(str(number)), event, bool(numbers))
        )
    return columns


def is_sum_of_the_others(columns: Sequence[RoundColumn], lines: Sequence[Line]) -> bool:
    """Whether the last column is a total under a heading that we do not know."""
    if columns[-1].numbered or not columns[2:] or not lines[1:]:
        return False
    figures = [[to_number(line.cell(column.index)) or 0 for column in columns] for line in lines]
    return any(row[-1] for row in figures) and all(sum(row[:-1]) == row[-1] for row in figures)


def _candidates(header: Header, lines: Sequence[Line]) -> list[int]:
    def may_be_a_round(index: int) -> bool:
        filled = [text for line in lines if not cells.is_blank(text := line.cell(index))]
        return (
            bool(numbered_round(header.line.cell(index)))
            or not filled
            or any(cells.is_score(text) or _MARKED_FIGURE.fullmatch(text) for text in filled)
        )

    found = list(filter(may_be_a_round, header.unknown))
    # What follows the total is worked out from it, unless the rounds themselves follow it.
    before = [index for index in found if header.total is None or index < header.total]
    found = before or found
    if not found:
        return []
    # Among the rounds, a column of words is a round with a fault, and no remark.
    end = header.total if before and header.total is not None else found[-1] + 1
    return [index for index in header.unknown if found[0] <= index < end]


def _numbers(headings: Mapping[int, str]) -> dict[int, tuple[int, str]]:
    found = {
        index: pair
        for index, text in headings.items()
        if (pair := numbered_round(text)) and not dates.looks_like_a_date(text)
    }
    doubtful = all(BARE_NUMBER_AND_NAME.match(headings[index]) for index in found)
    return {} if doubtful and 2 * len(found) <= len(headings) else found


def _in_step(
    headings: Mapping[int, str], numbers: Mapping[int, tuple[int, str]]
) -> dict[int, tuple[int, str]]:
    """The named columns that just fill a gap in the numbers, as in "R1, Harbour, R3"."""
    found: dict[int, tuple[int, str]] = {}
    last, between = 0, []
    for index in headings:
        if index not in numbers:
            between.append(index)
            continue
        if numbers[index][0] == last + len(between) + 1:
            found |= {each: (n, headings[each]) for n, each in enumerate(between, start=last + 1)}
        last, between = numbers[index][0], []
    return found


def _event(texts: Sequence[str], order: str) -> Event:
    date = next(filter(None, (dates.to_date(text, order) for text in texts)), None)
    name = next((text for text in texts if text and not dates.to_date(text, order)), "")
    return Event(name and checked_name(name), date)
