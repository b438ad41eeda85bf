"""Readies a table for judging: rows that sum it up go, and cells such as 1/10 become two."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from league.names import plain_words
from league.sheets.cells.figures import figure
from league.sheets.roles.likeness import is_on_a_scale
from league.sheets.tables.columns import Column, Table
from league.sheets.tables.headings import HALVES
from league.sheets.vocabulary import WORDS, Hint, Role, meaning_of, squeezed
from league.words import Message
from league.words import gettext_noop as _

_SUMMARIES = (Role.DATE, Role.POLE, Role.FASTEST_LAP, Role.LAPS, Role.POINTS, Hint.WINNER)
_ALSO_SUMMARIES = frozenset(
    (
        *("average", "moyenne", "promedio", "durchschnitt", "position", "place"),
        *("starters", "partants", "participants", "participantes", "teilnehmer"),
    )
)
_PAIR = re.compile(r"([^/(]{1,12}?) ?(?:/ ?([^/]{1,12})|\(([^)]{1,12})\)|(?<=\d)-(\d{1,3}))")
# As in "Harbour (pts/pos)".
_NAMED_HALVES = re.compile(r"(.{0,80}?)[ (]*\b(\w+)\.? ?[/(] ?(\w+)\.?\)?")
_MAY_BE_PAIRS = (None, Role.PLACE, Role.POINTS, Hint.RESULT, Hint.RACE)


def without_summaries(table: Table, names: Column) -> Table:
    """Return the table less its rows of sums, winners and remarks, with a note of those."""
    figures = [column for column in table.written if column.holds_figures]
    ranks = [c for c in figures if c.meaning in (Role.RANK, Role.PLACE, Role.ROUND)]
    of_teams = names.meaning is Role.TEAM
    suspects = {text for text in names.values if _sums_up(text, of_teams)}
    labels = {}
    for line, name in enumerate(names.cells):
        if name in suspects or not name:
            label = name or next(filter(None, (c.cells[line] for c in table.written)), "")
            # Total is also a sponsor, and no sum has a place in the table.
            is_ranked = name and any(column.numbers[line] for column in ranks)
            if _sums_up(label, of_teams) and not is_ranked:
                labels[line] = label
    labels |= {line: names.cells[line] for line in _lines_of_teams(table, names, figures)}
    last = table.height - 1
    if last > 0 and not names.has_repeats:
        ends = [line for line in (0, last) if _is_each_sum(names, figures, line)]
        ends += [last] * _is_a_key(names, figures, last)
        labels |= {line: names.cells[line] or "\u2013" for line in ends}
    if not labels:
        return table
    template = _("these rows were taken as summaries, and left out: %(labels)s.")
    note = Message("summaries_left_out", template, labels=", ".join([*labels.values()][:20]))
    kept = table.only([line for line in range(table.height) if line not in labels])
    return replace(kept, notes=[*table.notes, note])


def _sums_up(label: str, of_teams: bool) -> bool:
    words = plain_words(label)
    is_a_sum = bool(words) and WORDS.get(words[0]) is Role.TOTAL and not (of_teams and words[1:])
    return is_a_sum or meaning_of(label) in _SUMMARIES or squeezed(label) in _ALSO_SUMMARIES


def _lines_of_teams(table: Table, names: Column, figures: list[Column]) -> list[int]:
    """Return the lines that sum up a team, among those of its drivers."""
    if names.has_repeats or names.meaning is Role.TEAM:
        return []
    if team := next((each for each in table.written if each.meaning is Role.TEAM), None):
        teams = set(map(squeezed, team.values))
        lines = enumerate(zip(names.cells, team.cells, strict=True))
        return [
            n
            for n, (name, own) in lines
            if not own and teams & {squeezed(name), _without_team_word(name)}
        ]
    scores = [column for column in figures if column.meaning not in (Role.RANK, Role.PLACE)]
    threes = range(0, table.height, 3)
    # With no column of teams, every third line must be the sum of the two next to it.
    for at in (
        (0, 2)
        if table.height % 3 == 0 and threes[1:] and len({tuple(c.cells) for c in scores}) > 2
        else ()
    ):
        blocks = ([n or 0 for n in c.numbers[top : top + 3]] for c in scores for top in threes)
        if all(2 * block[at] == sum(block) for block in blocks):
            return [top + at for top in threes]
    return []


def _without_team_word(name: str) -> str:
    return "".join(word for word in plain_words(name) if WORDS.get(word) is not Role.TEAM)


def _is_a_key(names: Column, figures: list[Column], last: int) -> bool:
    """Say whether the last line stands apart, and explains the marks."""
    written = [column.figures[last] for column in figures if column.cells[last]]
    is_apart = names.rows[last] > names.rows[last - 1] + 1
    return is_apart and bool(written) and not any(each.is_figure for each in written)


def _is_each_sum(names: Column, figures: list[Column], line: int) -> bool:
    """Say whether a line holds the sum of each column's others."""
    sums = [c for c in figures if c.numbers[line]]
    is_each = all(sum(c.scored) == 2 * (c.numbers[line] or 0) for c in sums)
    if not (sums[1:] and is_each):
        return False
    # A third place is the sum of the first two, and a win on 10-6-4 that of the next two.
    is_above_a_win = all(is_on_a_scale(sorted(column.scored)[:-1]) for column in sums)
    if is_above_a_win and not any(is_on_a_scale(column.scored) for column in sums):
        return True
    # On 10-5-3-2, a leader who won every race has each column's sum.
    is_the_leader = line == 0 and names.cells[0]
    fewest = 3 if names.cells[line] else 2
    return not is_the_leader and any(len(column.scored) > fewest for column in sums)


def with_pairs_split(table: Table, names: Column) -> Table:
    """Return the table with two columns for each whose cells hold two figures."""
    right = table.columns[table.columns.index(names) + 1 :]
    paired = [c for c in right if c.meaning in _MAY_BE_PAIRS and c.share(_halves) >= 0.5]
    if not paired:
        return table
    return table.with_columns(
        half
        for column in table.columns
        for half in (_split(column) if column in paired else [column])
    )


def _halves(text: str) -> tuple[str, str] | None:
    if not (found := _PAIR.fullmatch(text)):
        return None
    left, right = filter(None, found.groups())
    read = figure(left), figure(right)
    has_number = any(each.number is not None for each in read)
    # In "7 (DNF)" the brackets hold a status, and no second figure.
    is_status = read[1].number is None and read[0].number
    are_plain = all(each.is_figure and not re.search(r"\d", each.unknown) for each in read)
    return (left, right) if has_number and are_plain and not is_status else None


def _split(column: Column) -> Iterator[Column]:
    halves = [_halves(text) or (text, text if figure(text).status else "") for text in column.cells]
    race = () if column.meaning and not column.heading.race else column.headings
    names: Sequence[str] = HALVES
    found = _NAMED_HALVES.fullmatch(column.text)
    if found and set(map(meaning_of, found.groups()[1:])) == {Role.PLACE, Role.POINTS}:
        race, names = (*column.headings[:-1], found[1]), found.groups()[1:]
    for half, cells in zip(names, zip(*halves, strict=True), strict=True):
        yield replace(column, headings=(*race, half), cells=cells)
