"""Decides which way a table runs, and turns it so that it reads downwards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from itertools import combinations, takewhile

from league.names import name_key
from league.scoring.points import Points
from league.sheets import dates
from league.sheets.cells.figures import Mark, figure
from league.sheets.roles.likeness import is_an_order, is_on_a_scale
from league.sheets.tables.columns import Column, Table
from league.sheets.tables.headings import counts_up
from league.sheets.vocabulary import (
    ABOUT_A_RACE,
    NAMING,
    Hint,
    Role,
    meaning_of,
    numbered_round,
    squeezed,
    vocabulary,
)
from league.words import Message, Question
from league.words import gettext_noop as _


class Orientation(StrEnum):
    DRIVERS_DOWN = "drivers-down"
    DRIVERS_ACROSS = "drivers-across"
    # In these two, the cells hold names.
    PLACES_ACROSS = "places-across"
    PLACES_DOWN = "places-down"


ORIENTATION_NAMES = {
    Orientation.DRIVERS_DOWN: _("Each row is a driver"),
    Orientation.DRIVERS_ACROSS: _("Each column is a driver"),
    Orientation.PLACES_ACROSS: _("Each row is a race, with the drivers in finishing order"),
    Orientation.PLACES_DOWN: _("Each column is a race, with the drivers in finishing order"),
}

_ORDINALS = vocabulary(
    {
        1: "first, premier, primero, erster, primo",
        2: "second, runner up, deuxieme, segundo, zweiter, secondo",
        3: "third, troisieme, tercero, dritter, terzo",
        4: "fourth, quatrieme, cuarto, vierter, quarto",
        5: "fifth, cinquieme, quinto, funfter",
        6: "sixth, sixieme, sexto, sechster, sesto",
    }
)


def orientations(table: Table, answers: Mapping[str, str]) -> list[Orientation]:
    """Return the way that the table runs, or the two that it may."""
    answer = answers.get("layout") or answers.get(layout_key(table))
    if answer in list(Orientation):
        return [Orientation(answer)]
    return _with_names_in_cells(table) or _with_figures_in_cells(table)


def layout_key(table: Table) -> str:
    return f"layout:{table.form}"


def which_way(table: Table, ways: Sequence[Orientation]) -> Question:
    asked = Message("which_layout", _("the table can be read both ways. Which is right?"))
    choices = {str(way): Message(way, ORIENTATION_NAMES[way]) for way in ways}
    return Question(layout_key(table), asked.at(table.tab.row(table.row)), choices)


def place_named(column: Column) -> int | None:
    """Return the place in a heading such as "2nd", "P2", "Place 2" or "Winner"."""
    if column.meaning is Hint.WINNER:
        return 1
    text = " ".join(column.heading.race) if column.meaning is Role.PLACE else column.text
    read = figure(text)
    is_whole = isinstance(read.number, int) and not read.unknown
    return int(read.number or 0) if is_whole else _ORDINALS.get(squeezed(text))


def turned(table: Table, way: Orientation, labels: Sequence[Column] = ()) -> Table:
    """Return the table with its rows as columns, if it runs across."""
    if way in (Orientation.DRIVERS_DOWN, Orientation.PLACES_ACROSS) or not table.height:
        return table
    labels = labels or (_labels(table) if way is Orientation.DRIVERS_ACROSS else table.written[:1])
    rest = [column for column in table.written if column not in labels]
    lines = list(zip(*(column.cells for column in rest), strict=True))
    depth = len(table.written[0].headings)
    corner = Role.DRIVER if way is Orientation.DRIVERS_ACROSS else Role.EVENT
    # Each line of headings becomes a column. A second one may hold the drivers' teams.
    headings = [(labels[-1].headings[n] if n else str(corner).title(),) for n in range(depth)]
    headings += zip(*(column.cells for column in labels), strict=True)
    texts = [*zip(*(column.headings for column in rest), strict=True), *lines]
    rows = [table.row] * depth + list(labels[0].rows)
    columns = (
        Column(own, cells, [row] * len(rest), number)
        for number, (own, cells, row) in enumerate(zip(headings, texts, rows, strict=False), 1)
    )
    return table.with_columns(columns) if rest else table


def shares_names(columns: Sequence[Column]) -> list[Column]:
    """Return the columns of words that hold some of the same names as another."""
    names = {c: set(map(name_key, c.values)) for c in columns[:40] if c.holds_words}
    pairs = (pair for pair in combinations(names, 2) if names[pair[0]] & names[pair[1]])
    sharing = {column for pair in pairs for column in pair}
    return [column for column in names if column in sharing]


def _labels(table: Table) -> list[Column]:
    """Return the columns on the left that say which race each row is."""

    columns = table.written
    first = next((n for n, column in enumerate(columns[:4]) if not column.holds_figures), 0)
    further = takewhile(
        lambda c: c.meaning in ABOUT_A_RACE or (not c.holds_figures and c.values),
        columns[first + 1 :],
    )
    return [*columns[: first + 1], *further]


def _with_names_in_cells(table: Table) -> list[Orientation]:
    words = [column for column in table.written if column.holds_words]
    if not words[1:] or any(column.meaning in NAMING for column in words):
        return []
    first, placed = table.written[0], [column for column in words if place_named(column)]
    raced = [column for column in words if column.heading.is_numbered]
    counts_places = first.runs_down and first.meaning not in ABOUT_A_RACE
    if any(Mark.ORDINAL in figure(c.text).marks or not c.heading.is_numbered for c in placed[1:]):
        return [Orientation.PLACES_ACROSS]
    figures = [c for c in table.written[1:] if c.holds_figures and c.meaning is None]
    sharing = placed if placed[1:] else raced if raced[1:] else shares_names(words)
    lines = [list(filter(None, line)) for line in zip(*(c.cells for c in sharing), strict=True)]
    if not sharing or len(figures) > 1 or all(len(set(line)) == 1 for line in lines):
        return []
    # Nobody has two places in one race.
    if not counts_places or any(column.has_repeats for column in sharing):
        return [Orientation.PLACES_ACROSS]
    is_sure = first.meaning or not placed or any(len(set(line)) < len(line) for line in lines)
    return [Orientation.PLACES_DOWN] + [Orientation.PLACES_ACROSS] * (not is_sure)


def _with_figures_in_cells(table: Table) -> list[Orientation]:
    down, across = Orientation.DRIVERS_DOWN, Orientation.DRIVERS_ACROSS
    labels = _labels(table)
    rest = [column for column in table.written if column not in labels and column.values]
    unknown = [c for c in rest if c.meaning is None and c.text and not c.heading.is_numbered]
    may_be_drivers = len(unknown) >= max(2, len(rest) - 2) and not any(
        not c.holds_figures or c.heading.family or dates.looks_like_a_date(c.text) for c in unknown
    )
    words = [column for column in labels if not column.holds_figures] or labels
    # A calendar may come back to a circuit, but not again and again.
    if not may_be_drivers or (
        max(len(c.values) for c in labels) < 0.75 * table.height and not table.titles
    ):
        return [down]
    if any(column.meaning in NAMING for column in rest):
        return [down]
    is_named = any(c.meaning in NAMING for c in labels)
    if all(map(_names_races, words)) or (
        not is_named and any(c.meaning in ABOUT_A_RACE for c in labels)
    ):
        return [across]
    if any(column.meaning for column in labels) or table.titles:
        return [down]
    lines = [n for n, text in enumerate(labels[-1].cells) if meaning_of(text) is not Role.TOTAL]
    by_column = [[column.numbers[n] for n in lines] for column in unknown]
    lead = _like_races(by_column) - _like_races(list(zip(*by_column, strict=True)))
    return [down, across] if abs(lead) < 0.2 else [down if lead > 0 else across]


def _names_races(column: Column) -> bool:
    is_a_rank = column.meaning in (Role.RANK, Role.PLACE)
    is_numbered = column.share(numbered_round) > 0.5 or counts_up(list(column.values))
    return column.meaning in ABOUT_A_RACE or column.holds_dates or (is_numbered and not is_a_rank)


def _like_races(series: Sequence[Sequence[Points | None]]) -> float:
    """Return how far these are races, from 0 to 1: each with a winner, and no figure twice."""
    scored = [own for each in series if (own := list(filter(None, each)))]
    distinct = [own for own in scored if len(set(own)) == len(own)]
    tops = Counter(sorted(map(max, distinct)))
    with_winner = max([sum(1 in own for own in distinct), *(n for n in tops.values() if n > 1)])
    whole = sum(
        bool(own[1:]) and (is_an_order(own, len(own)) or is_on_a_scale(own)) for own in distinct
    )
    return (with_winner + 2 * whole) / (3 * len(scored) or 1)
