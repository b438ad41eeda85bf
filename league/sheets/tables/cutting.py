"""Cuts a tab into tables, wherever they stand and whatever language heads them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from league import limits
from league.names import name_key
from league.sheets.cells.figures import figure
from league.sheets.files.archives import check_area
from league.sheets.files.tabs import Tab, TabRow, filled_lines
from league.sheets.tables.columns import SEASON, TITLE, Column, Table
from league.sheets.tables.lines import continues_headings, is_a_winner, is_title, starts_table
from league.sheets.tables.titles import by_seasons_across, season_in, subject_of
from league.sheets.vocabulary import ABOUT_A_RACE, meaning_of, numbered_round
from league.words import located


@dataclass
class _Block:
    titles: list[TabRow]
    headings: list[TabRow]
    body: list[TabRow] = field(default_factory=list)
    season: str = ""

    @property
    def title(self) -> str:
        texts = [" ".join(line.filled).strip("#*=: ")[:200] for line in reversed(self.titles[-3:])]
        return next(filter(numbered_round, texts), texts[0] if texts else "")


def cut(tab: Tab) -> list[Table]:
    """Return the tab's tables. Those with the same headings are one, with a column of titles."""
    blocks = [each for block in _stacked(tab.lines) for each in _side_by_side(block)]
    alike: dict[object, list[_Block]] = {}
    season = ""
    for block in blocks:
        _move_titles_out_of_headings(block)
        labels = (season_in(" ".join(line.filled)) for line in reversed(block.titles))
        block.season = season = next(filter(None, labels), season)
        headings = tuple(tuple(map(name_key, line.cells)) for line in block.headings)
        alike.setdefault((headings, subject_of(block.title)), []).append(block)
    with_seasons = len({block.season for block in blocks if block.body}) > 1
    tables = [[each for each in own if each.body] for own in alike.values()]
    filled = list(filter(None, tables)) or [blocks[-1:]] * bool(blocks)
    return [each for own in filled for each in by_seasons_across(_table(tab, own, with_seasons))]


def _stacked(lines: Sequence[TabRow]) -> list[_Block]:
    blocks: list[_Block] = []
    titles: list[TabRow] = []
    for index, line in enumerate(lines):
        block, below = blocks[-1] if blocks else None, lines[index + 1 : index + 4]
        after_gap = index > 0 and line.number > lines[index - 1].number + 1
        if is_title(line, block.headings + block.body[-1:] if block else [], below, after_gap):
            titles.append(line)
        elif block and not block.body and continues_headings(line, block.headings, below):
            block.headings.append(line)
        elif starts_table(line, block.headings if block else [], below, bool(titles), after_gap):
            if block and not block.body:
                titles[:0] = [*block.titles, *blocks.pop().headings]
            blocks.append(_Block(titles, [line]))
            titles = []
        elif block is None and titles and is_a_winner(line):
            blocks.append(_Block(titles, [TabRow(line.number, ())], [line]))
            titles = []
        elif block is None:
            titles.append(line)
        else:
            if titles and block.body:
                blocks.append(block := _Block([], block.headings))
            block.titles, titles = block.titles + titles, []
            block.body.append(line)
    return blocks


def _side_by_side(block: _Block) -> Iterator[_Block]:
    """Cut where the headings start again, or at an empty column with a table on each side."""
    headings = max(block.headings, key=lambda line: len(line.filled))
    sample = block.body[:50]

    def kinds(start: int, end: int | None) -> set[bool]:
        return {figure(c).is_figure for line in sample for c in line.cells[start:end] if c}

    def is_a_cut(start: int, index: int) -> bool:
        is_gap = not any(line.cell(index) for line in (*block.headings, *sample))
        own, other = headings.cells[start : start + 2], headings.cells[index : index + 2]
        again = own == other and all(own) and kinds(index, index + 2) == {True, False}
        return (is_gap or again) and kinds(start, index) == kinds(index, None) == {True, False}

    starts = [0]
    for index in range(1, min(len(headings.cells), 200)):
        if is_a_cut(starts[-1], index) and _has_names(sample, index):
            starts.append(index)
    if not starts[1:]:
        yield block
        return
    inked = {n for line in (*block.headings, *sample) for n, cell in enumerate(line.cells) if cell}
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        left = min(n for n in inked if n >= start)
        titles, own, body = (
            _between(lines, left, end) for lines in (block.titles, block.headings, block.body)
        )
        yield _Block(titles, own or block.headings, body)


def _has_names(lines: Sequence[TabRow], start: int) -> bool:
    """Say whether a column of different words stands just to the right, with figures beside it."""
    for index in range(start, start + 4):
        texts = [text for line in lines if (text := line.cell(index))]
        if texts and len(set(texts)) == len(texts) and not any(figure(t).is_figure for t in texts):
            return True
    return False


def _between(lines: Sequence[TabRow], start: int, end: int | None) -> list[TabRow]:
    return filled_lines((line.number, list(line.cells[start:end])) for line in lines)


def _move_titles_out_of_headings(block: _Block) -> None:
    """Keep an upper line among the headings only if it stands over columns of figures."""
    sample = block.body[:20]
    figures = {n for line in sample for n, cell in enumerate(line.cells) if figure(cell).is_figure}
    while block.headings[1:]:
        upper, lower = block.headings[:2]
        own = {n for n, cell in enumerate(upper.cells) if cell}
        labels = {n for n in own - figures if upper.cell(n) != lower.cell(n)}
        names_a_column = any(not lower.cell(n) for n in labels) and len(own) > len(labels)
        is_about_rounds = any(
            meaning_of(line.cell(n)) in ABOUT_A_RACE for n in labels for line in (upper, lower)
        )
        if names_a_column or (len(own & figures) > 1 and (not labels or is_about_rounds)):
            return
        block.titles = [*block.titles, upper]
        block.headings = block.headings[1:]


def _table(tab: Tab, blocks: Sequence[_Block], with_seasons: bool) -> Table:
    lines = [line for block in blocks for line in block.body]
    rows, headings = [line.number for line in lines], _spread(blocks[0].headings)
    # One long row among many short ones would otherwise stand for millions of empty cells.
    with located(tab.place):
        check_area(
            len(lines), max((len(line.cells) for line in lines), default=0), limits.FILE_BYTES
        )
    by_column = zip_longest(*(line.cells for line in lines), fillvalue="")
    blank = ("",) * len(blocks[0].headings), ("",) * len(lines)
    columns = [
        Column(above or blank[0], cells or blank[1], rows, number, above is None and bool(headings))
        for number, (above, cells) in enumerate(zip_longest(headings, by_column), start=1)
        if any(above or ()) or any(cells or ())
    ]

    def of_titles(heading: str, texts: Sequence[str]) -> Column:
        cells = [text for text, block in zip(texts, blocks, strict=True) for _line in block.body]
        return Column((heading,), cells, rows)

    if blocks[1:]:
        titles = [block.title or f"({n})" for n, block in enumerate(blocks, start=1)]
        columns.insert(0, of_titles(TITLE, titles))
    if with_seasons:
        columns.insert(0, of_titles(SEASON, [block.season or "?" for block in blocks]))
    return Table(tab, blocks[0].headings[-1].number, (), blocks[0].title).with_columns(columns)


def _spread(lines: Sequence[TabRow]) -> list[tuple[str, ...]]:
    """Return each column's headings. One that is merged over several stands above them all."""
    width = max(len(line.cells) for line in lines)
    spread = [[line.cell(n) for n in range(width)] for line in lines]
    for upper, lower in reversed(list(pairwise(spread))):
        starts = [n for n, cell in enumerate(upper) if cell]
        widest = 0
        for start, end in pairwise([*starts, width]):
            if lower[start] in ("", upper[start]):
                continue
            # The last is no wider than those before it, or it would take in the total.
            reach = min(end, start + widest) if widest and end == width else end
            widest = max(widest, end - start)
            for index in range(start + 1, reach):
                upper[index] = upper[start] if lower[index] else ""
    return list(zip(*spread, strict=True))
