"""The sheet that most clubs keep: names down, with rounds across, a total, or both."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from league import limits
from league.names import plain_words
from league.scoring.rows import Row, Side, Status
from league.scoring.rules import Total
from league.sheets import cells, dates
from league.sheets.across import RoundColumn, is_sum_of_the_others, round_columns
from league.sheets.full_names import with_full_names
from league.sheets.headings import Column, Header, as_header, column_named
from league.sheets.pairs import find_pairs, one_of_each
from league.sheets.row_a_car import missing_column
from league.sheets.sheet import Sheet, too_many_drivers, unused_columns
from league.sheets.tabs import Line, Tab
from league.sheets.totals import read_totals
from league.words import Message, Question, Refusal, Unanswered, located
from league.words import gettext_noop as _

PLACES, POINTS = "places", "points"
_SUMS = frozenset(("total", "totals", "totaux", "sum", "somme", "suma"))
_SUMMARIES = _SUMS | {
    *("average", "moyenne", "promedio", "starters", "partants", "participants", "participantes"),
    *("winner", "vainqueur", "ganador"),
}
_ABOUT_ROUNDS = (Column.ROUND, Column.RACE, Column.EVENT, Column.DATE)


def read(tab: Tab, header: Header, answers: Mapping[str, str]) -> Sheet:
    """A tab may hold more tables below or beside the first, each with headings of its own."""
    sheet = Sheet(tab, columns=frozenset())
    for own_header, lines in _tables(tab, header):
        part = _read_table(tab, own_header, lines, max(sheet.events, default=0) + 1, answers)
        sides = {total.side for total in part.totals}
        # More rounds may bring newer totals, but a second final table is another season's.
        if sheet.totals and not (sheet.rows or part.rows) and sheet.totals[0].side in sides:
            with located(tab.row(own_header.line.number)):
                template = _("a second table of totals starts here. Take one tab for each season.")
                raise Refusal("totals_twice", template)
        sheet = Sheet(
            tab,
            [*sheet.rows, *part.rows],
            {**part.events, **sheet.events},
            [*(total for total in sheet.totals if total.side not in sides), *part.totals],
            sheet.columns | part.columns,
            [*sheet.notes, *part.notes],
            sheet.numbered and part.numbered,
        )
    return sheet


def _tables(tab: Tab, header: Header) -> Iterator[tuple[Header, list[Line]]]:
    body = [line for line in tab.lines if line.number > header.line.number]
    for block in _stacked(header, body):
        yield from _beside(*block)


def _stacked(header: Header, body: Sequence[Line]) -> Iterator[tuple[Header, list[Line]]]:
    lines: list[Line] = []
    for line in body:
        if line.cells == header.line.cells:
            continue
        if below := _new_headings(line):
            yield header, lines
            header, lines = below, []
        else:
            lines.append(line)
    yield header, lines


def _new_headings(line: Line) -> Header | None:
    header = as_header(line) if any(map(column_named, line.cells[:5])) else None
    if header is None or not header.heads_its_names:
        return None
    # A line of figures is some driver's, even if their team is called Team.
    return None if header.total is None and _has_scores(line) else header


def _has_scores(line: Line) -> bool:
    return any(map(cells.is_score, line.cells))


def _beside(header: Header, lines: list[Line]) -> Iterator[tuple[Header, list[Line]]]:
    def cut(line: Line, start: int, end: int | None) -> Line:
        return Line(line.number, line.cells[start:end])

    for gap in (index for index, cell in enumerate(header.line.cells) if not cell):
        left, right = as_header(cut(header.line, 0, gap)), as_header(cut(header.line, gap, None))
        if left and right and right.heads_its_names and None not in (left.total, right.total):
            yield left, [cut(line, 0, gap) for line in lines]
            yield right, [cut(line, gap, None) for line in lines]
            return
    yield header, lines


def _side(tab: Tab, header: Header) -> Side:
    if header.driver is None:
        return Side.TEAM
    # A column headed "Name" holds teams only if the tab or the file says so.
    only_names = header.first(Column.DRIVER, Column.PLAYER, Column.TEAM) is None
    title = {column_named(word) for word in plain_words(tab.name or tab.file)}
    return Side.TEAM if only_names and Column.TEAM in title else Side.DRIVER


def _names_column(header: Header, lines: Sequence[Line]) -> int | None:
    if header.driver is None:
        return header.first(Column.TEAM)
    if header.heads_its_names:
        return header.driver

    def holds_words(index: int) -> bool:
        return any(line.cell(index) and not cells.is_score(line.cell(index)) for line in lines)

    unheaded = (index for index in range(header.driver) if not header.line.cell(index))
    return next(filter(holds_words, unheaded), header.driver)


def _read_table(
    tab: Tab, header: Header, lines: list[Line], first: int, answers: Mapping[str, str]
) -> Sheet:
    if lines[2 * limits.DRIVERS :]:
        with located(tab.row(lines[limits.DRIVERS].number)):
            raise too_many_drivers()
    header, lines = with_full_names(header, lines)
    side, names = _side(tab, header), _names_column(header, lines)
    below = lines.pop(0) if lines and _is_more_headings(lines[0], names) else None
    _check_width(tab, [header.line, below or header.line], lines)
    if pairs := find_pairs(tab.above(header.line), header, below):
        in_points = side is Side.TEAM or _cells_mean(tab, answers) == POINTS
        header = one_of_each(header, pairs, in_points=in_points)
    points = header.total
    lines, left_out = _without_summaries(header, side, lines, names)
    with located(tab.row(header.line.number)):
        rounds = round_columns(header, below, lines, first, answers)
        if not rounds and points is None:
            raise missing_column(Column.ROUND)
    used = {names, points, header.first(Column.POSITION), *(column.index for column in rounds)}
    used |= {index for pair in pairs for index in (pair.places, pair.points)}
    # A team's points in each round follow from its drivers'.
    rounds = rounds if side is Side.DRIVER else []
    in_points = bool(rounds) and _cells_mean(tab, answers) == POINTS
    if in_points and points is None and is_sum_of_the_others(rounds, lines):
        points = rounds.pop().index
    # A line with nothing to score is a title or a remark.
    scored = [points, *(column.index for column in rounds)]
    lines = [line for line in lines if not all(cells.is_blank(line.cell(n)) for n in scored)]
    teams = header.first(Column.TEAM) if side is Side.DRIVER else None
    named, notes = _named(tab, side, lines, names, teams)
    if rounds and not rounds[0].numbered:
        template = _("these columns were taken as the rounds: %(headings)s.")
        notes.append(
            Message("round_columns", template, headings=", ".join(c.heading for c in rounds))
        )
    return Sheet(
        tab,
        [row for line, who in named for row in _rows(tab, line, who, rounds, in_points)],
        {column.number: column.event for column in rounds},
        read_totals(tab, named, points, header.first(Column.POSITION)),
        frozenset({Column.TEAM} if teams is not None else ()),
        left_out + notes + unused_columns(header.line, lines, used | {teams}),
        all(column.numbered for column in rounds),
    )


def _is_more_headings(line: Line, names: int | None) -> bool:
    """A second line of headings, such as the rounds' dates."""
    if label := line.cell(names):
        return column_named(label) in _ABOUT_ROUNDS
    return not any(cells.is_score(cell) and not dates.is_incomplete(cell) for cell in line.cells)


def _check_width(tab: Tab, headings: Sequence[Line], lines: Sequence[Line]) -> None:
    """In a CSV, an unquoted 4,5 is two cells. A figure on every line is only an unheaded sum."""
    width = max(len(line.cells) for line in headings)
    longer = [line for line in lines if line.cell(width).isdecimal()]
    if not tab.name and 0 < len(longer) < len(lines):
        with located(tab.row(longer[0].number)):
            raise Refusal(
                "row_too_long",
                _(
                    "“%(text)s” stands past the last heading. Give its column a heading, or put "
                    "quotation marks round any number that holds a comma."
                ),
                text=longer[0].cell(width)[:40],
            )


def _without_summaries(
    header: Header, side: Side, lines: Sequence[Line], names: int | None
) -> tuple[list[Line], list[Message]]:
    kept, labels = [], []
    for line in lines:
        label = line.cell(names) or next(filter(None, line.cells), "")
        words = plain_words(label) or [""]
        is_summary = " ".join(words) in _SUMMARIES or (side is Side.DRIVER and words[0] in _SUMS)
        # Total is also a sponsor, and no sum has a place in the table.
        is_ranked = line.cell(names) and line.cell(header.first(Column.POSITION))[:1].isdecimal()
        if is_summary and not is_ranked:
            labels.append(label)
        else:
            kept.append(line)
    template = _("these rows were taken as summaries, and left out: %(labels)s.")
    note = Message("summaries_left_out", template, labels=", ".join(labels[:20]))
    return kept, [note] if labels else []


def _named(
    tab: Tab, side: Side, lines: Sequence[Line], names: int | None, teams: int | None
) -> tuple[list[tuple[Line, Total]], list[Message]]:
    """Whose each line is. A team written once, to the left of its drivers, holds for all."""
    written = Counter(line.cell(teams) for line in lines)
    has_gaps = bool(written.pop("", 0))
    grouped = has_gaps and set(written.values()) == {1} and (teams or 0) < (names or 0)
    named, team = [], ""
    for line in lines:
        with located(tab.row(line.number)):
            if line.cell(teams) or not grouped:
                team = cells.optional_name(line.cell(teams))
            named.append((line, Total(side, cells.name(line.cell(names)), 0, team=team)))
    note = Message("teams_filled", _("a driver with no team was put in the team above."))
    return named, [note] if grouped else []


def _cells_mean(tab: Tab, answers: Mapping[str, str]) -> str:
    key = f"cells:{tab.name}"
    if (answer := answers.get(key, answers.get("cells"))) in (PLACES, POINTS):
        return str(answer)
    asked = Message("which_cells", _("the rounds run across. Do the cells hold places or points?"))
    choices = {
        PLACES: Message("places", _("Places: 1 is the winner")),
        POINTS: Message("points", _("Points, to be kept as they are")),
    }
    raise Unanswered([Question(key, asked.at(tab.place), choices)])


def _rows(
    tab: Tab, line: Line, who: Total, rounds: Sequence[RoundColumn], in_points: bool
) -> Iterator[Row]:
    for column in rounds:
        if cells.is_blank(text := line.cell(column.index)):
            continue
        row = Row(column.number, who.name, team=who.team, source=line.number)
        text = cells.unbracketed(text)
        with located(tab.cell(line.number, column.heading)):
            if not in_points:
                position, status = cells.outcome(text)
                row = replace(row, position=position, status=status or Status.FINISHED)
            elif status := cells.status_word(text):
                row = replace(row, status=status, given_points=0)
            else:
                row = replace(row, given_points=cells.points(text))
        yield row
