"""Tells titles and headings from a table's body: headings are words that stand over figures."""

from collections.abc import Sequence
from itertools import pairwise

from league.sheets import dates
from league.sheets.cells.figures import figure
from league.sheets.files.tabs import TabRow
from league.sheets.vocabulary import NAMING, Role, meaning_of, numbered_round

_NAMING = (*NAMING, Role.FIRST_NAME, Role.RANK, Role.PLACE)
_EARLIEST_YEAR = 1900


def is_title(
    line: TabRow, above: Sequence[TabRow], below: Sequence[TabRow], after_gap: bool
) -> bool:
    """Say whether a line is a title. A name alone is a driver with no result.

    `above` are the headings and the last line of the table that it would belong to.
    """
    if len(line.cells) - line.cells.count("") > 1:
        # Such as "Round 2, Quarry, 12 March", just over a longer line of headings.
        is_just_over = after_gap and bool(below) and below[0].number == line.number + 1
        is_shorter = is_just_over and len(line.filled) < len(below[0].filled)
        return is_shorter and _is_worded(below[0]) and _has_figures(line)
    text, index = line.cells[-1], len(line.cells) - 1
    if (number := figure(text).number) is not None and not figure(text).unknown:
        return number >= _EARLIEST_YEAR
    if ":" in text or text.startswith("#") or numbered_round(text) or meaning_of(text) is Role.TEAM:
        return True
    # After a gap, a second title may stand between it and the headings.
    ahead = below[1:] if after_gap and below and not below[0].filled[1:] else below
    if ahead and (_is_worded(ahead[0]) or _heads_unknown_table(ahead)):
        return True
    rows = [each for each in (*above[-1:], *below) if _has_figures(each) and each.cell(index)]
    is_among_names = any(figure(each.cell(index)).number is None for each in rows[:1])
    return not (is_among_names or any(meaning_of(each.cell(index)) in NAMING for each in above))


def _heads_unknown_table(lines: Sequence[TabRow]) -> bool:
    is_all_words = len(lines[0].filled) > 1 and not _has_figures(lines[0])
    return is_all_words and _stands_over_figures(lines[0], lines[1:2])


def starts_table(
    line: TabRow, headings: Sequence[TabRow], below: Sequence[TabRow], titled: bool, after_gap: bool
) -> bool:
    if headings and not (titled or after_gap):
        # Most lines of a long file end here, so this is kept quick.
        may_be = line.cells == headings[0].cells or any(map(meaning_of, line.cells[:3]))
        return may_be and (line.cells == headings[0].cells or _is_worded(line))
    if _is_worded(line) or any(line.cells == each.cells for each in headings):
        return True
    numbers = _numbers(line)
    if not headings and not numbers and not any(map(_has_figures, below)):
        return bool(below) and len(line.filled) >= len(below[0].filled) - 1
    if headings and any(figure(cell).status for cell in line.cells):
        return False
    if not numbers:
        return _stands_over_figures(line, below)
    return (titled or not headings) and _numbers_head_columns(line, below)


def continues_headings(line: TabRow, headings: Sequence[TabRow], below: Sequence[TabRow]) -> bool:
    """Say whether a line under a table's headings is more of them, such as the rounds' dates."""
    above = headings[-1]
    if len(headings) > 2:
        return False
    if _is_worded(line):
        return True
    words = [n for n, cell in enumerate(line.cells) if cell and not _is_figure(cell)]
    unknown = [n for n in words if not meaning_of(line.cells[n]) and not _is_date(line.cells[n])]
    if numbers := list(_numbers(line).values()):
        in_order = all(b in (a + 1, 1) for a, b in pairwise(numbers)) and numbers[0] == 1
        return not unknown and (in_order or all(_is_date(c) for c in line.filled if _is_figure(c)))
    # A word under the heading of the names is a name, unless that line was only a title.
    figures = {n for each in below for n, cell in enumerate(each.cells) if _is_figure(cell)}
    is_a_name = any(above.cell(n) not in ("", line.cell(n)) and n not in figures for n in unknown)
    if is_a_name and len(above.filled) >= len(line.filled):
        return False
    has_status = any(len(cell) > 1 and figure(cell).status for cell in line.cells)
    return _stands_over_figures(line, below) and not (has_status and len(words) < 2)


def is_a_winner(line: TabRow) -> bool:
    """Say whether a line opens a race's result, which under a title needs no headings."""
    return (
        1 < len(line.cells) < 5
        and figure(line.cell(0)).number == 1
        and not _is_figure(line.cell(1))
    )


def _is_worded(line: TabRow) -> bool:
    """Say whether a line is headings by its words alone."""
    words = [cell for cell in line.cells[:12] if cell and not _is_figure(cell)]
    if len(line.filled) < 2 or not words:
        return False
    known = sum(bool(meaning_of(cell) or numbered_round(cell)) for cell in words)
    if meaning_of(words[0]) in _NAMING:
        return line.filled[0] == words[0] and (words[1:] != [] or _numbers_rise(line))
    return known > 1 and 2 * known >= len(words) and (not _numbers(line) or known == len(words))


def _numbers_rise(line: TabRow) -> bool:
    numbers = list(_numbers(line).values())
    return numbers == sorted(numbers) or all(map(_is_date, line.filled[1:]))


def _numbers_head_columns(line: TabRow, below: Sequence[TabRow]) -> bool:
    """Say whether the figures in a line are rounds or places counted across, or dates."""
    numbers = _numbers(line)
    if all(_is_date(line.cells[n]) for n in numbers):
        return not any(_is_date(each.cell(n)) for each in below for n in numbers)
    first = min(numbers)
    beneath = {figure(each.cell(first)).number for each in below}
    # A winner would be missing below the first driver's line.
    is_the_winner = numbers[first] == 1 and 2 in beneath and 1 not in beneath
    counts_up = len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(numbers.values()))
    return counts_up and not (is_the_winner and line.cells[0])


def _stands_over_figures(line: TabRow, below: Sequence[TabRow]) -> bool:
    return any(
        cell and not _is_figure(cell) and _is_figure(each.cell(index))
        for each in below
        for index, cell in enumerate(line.cells)
    )


def _numbers(line: TabRow) -> dict[int, float]:
    read = ((index, figure(cell)) for index, cell in enumerate(line.cells))
    return {n: float(each.number) for n, each in read if each.is_figure and each.number is not None}


def _has_figures(line: TabRow) -> bool:
    return any(map(_is_figure, line.cells))


def _is_figure(text: str) -> bool:
    return figure(text).is_figure


def _is_date(text: str) -> bool:
    return len(text) > 4 and dates.looks_like_a_date(text)
