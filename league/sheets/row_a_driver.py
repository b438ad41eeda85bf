"""The sheet that most clubs keep: names down, with rounds across, a total, or both."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from league.names import checked_name, name_key, plain_words
from league.scoring.points import read_points
from league.scoring.rows import Row, Side, Status
from league.sheets import cells, dates
from league.sheets.headings import Column, Header, as_header, column_named, numbered_round
from league.sheets.row_a_car import IGNORE_DATES, missing_column, optional_name
from league.sheets.sheet import Event, Sheet, Total, unused_columns
from league.sheets.tabs import Line, Tab
from league.words import Message, Question, Refusal, Unanswered, located
from league.words import gettext_noop as _

PLACES, POINTS = "places", "points"


def read(tab: Tab, header: Header, answers: Mapping[str, str]) -> Sheet:
    """A teams' table may stand below the drivers', with headings of its own."""
    sheet = Sheet(tab)
    for own_header, lines in _tables(tab, header):
        part = _read_table(tab, own_header, lines, answers)
        sheet = Sheet(
            tab,
            [*sheet.rows, *part.rows],
            {**part.events, **sheet.events},
            [*sheet.totals, *part.totals],
            sheet.has_teams or part.has_teams,
            [*sheet.notes, *part.notes],
        )
    return sheet


def _tables(tab: Tab, header: Header) -> Iterator[tuple[Header, list[Line]]]:
    lines: list[Line] = []
    for line in tab.lines:
        if line.number <= header.line.number:
            continue
        if (below := as_header(line)) and below.total is not None and len(below.columns) > 1:
            if _side(tab, below) is _side(tab, header):
                continue
            yield header, lines
            header, lines = below, []
        elif column_named(next(filter(None, line.cells))) is not Column.TOTAL:
            lines.append(line)
    yield header, lines


def _side(tab: Tab, header: Header) -> Side:
    if header.driver is None:
        return Side.TEAM
    # A column headed "Name" holds teams only if the tab or the file says so.
    only_names = header.first(Column.DRIVER, Column.PLAYER, Column.TEAM) is None
    title = {column_named(word) for word in plain_words(tab.name or tab.file)}
    return Side.TEAM if only_names and Column.TEAM in title else Side.DRIVER


def _read_table(
    tab: Tab, header: Header, lines: Sequence[Line], answers: Mapping[str, str]
) -> Sheet:
    side = _side(tab, header)
    names = header.first(Column.TEAM) if header.driver is None else header.driver
    rounds = _round_columns(tab, header, answers) if side is Side.DRIVER else {}
    if not rounds and header.total is None:
        with located(tab.row(header.line.number)):
            raise missing_column(Column.ROUND)
    # A line with nothing to score is a title or a remark.
    scored = [*rounds, header.total]
    lines = [line for line in lines if not all(cells.is_blank(line.cell(n)) for n in scored)]
    in_points = bool(rounds) and _cells_mean(tab, answers) == POINTS
    teams = header.first(Column.TEAM) if side is Side.DRIVER else None
    rows, totals = [], []
    for line in lines:
        with located(tab.row(line.number)):
            name, team = cells.name(line.cell(names)), optional_name(line.cell(teams))
            if not cells.is_blank(line.cell(header.total)):
                totals.append((line, _total(line, header, Total(side, name, 0, None, team))))
        for index, (number, _event) in rounds.items():
            if not cells.is_blank(text := line.cell(index)):
                with located(tab.cell(line.number, header.line.cell(index))):
                    rows.append(
                        _row(Row(number, name, team=team, source=line.number), text, in_points)
                    )
    unused = [
        header.line.cell(n) for n in header.unknown if n not in rounds and side is Side.DRIVER
    ]
    return Sheet(
        tab,
        rows,
        dict(rounds.values()),
        _ranked(tab, header, totals),
        teams is not None,
        unused_columns(unused),
    )


def _round_columns(
    tab: Tab, header: Header, answers: Mapping[str, str]
) -> dict[int, tuple[int, Event]]:
    """Each round's column, number and name. Unnumbered rounds are counted from the left."""
    unknown = header.unknown
    if unknown and header.total is not None and header.total > unknown[0]:
        unknown = [index for index in unknown if index < header.total]
    headings = {index: header.line.cell(index) for index in unknown}
    dated = [text for text in headings.values() if dates.to_date(text, dates.DAY_FIRST)]
    numbered = {n: numbered_round(text) for n, text in headings.items() if text not in dated}
    found: dict[int, tuple[int, Event]] = {}
    with located(tab.row(header.line.number)):
        if any(numbered.values()):
            found = {n: (pair[0], Event(pair[1])) for n, pair in numbered.items() if pair}
        else:
            ignored = answers.get("dates") == IGNORE_DATES
            order = dates.DAY_FIRST if ignored else dates.day_order(headings.values(), answers)
            for number, (index, text) in enumerate(headings.items(), start=1):
                date = dates.to_date(text, order)
                found[index] = number, Event("" if date else checked_name(text), date)
        numbers = [cells.round_number(str(number)) for number, _event in found.values()]
        if repeated := [number for number in numbers if numbers.count(number) > 1]:
            template = _("round %(round)s has two columns. Keep one.")
            raise Refusal("round_twice", template, round=repeated[0])
    return found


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


def _row(row: Row, text: str, in_points: bool) -> Row:
    # Brackets mark a dropped result. The rules work that out again.
    text = text.strip("()[] ") if text.startswith(("(", "[")) else text
    if not in_points:
        position, status = cells.outcome(text)
        return replace(row, position=position, status=status or Status.FINISHED)
    if status := cells.status_word(text):
        return replace(row, status=status, given_points=0)
    return replace(row, given_points=read_points(text, signed=True))


def _total(line: Line, header: Header, total: Total) -> Total:
    # "31 (38)" is the points that count, and then all the points scored.
    points = read_points(line.cell(header.total).partition(" (")[0], signed=True)
    rank = line.cell(header.first(Column.POSITION))
    return replace(total, points=points, position=None if rank == "=" else cells.outcome(rank)[0])


def _ranked(tab: Tab, header: Header, totals: Sequence[tuple[Line, Total]]) -> list[Total]:
    """The totals in order. A missing position is the line above's, or follows from points."""
    seen: set[str] = set()
    for line, total in totals:
        if name_key(total.name) in seen:
            with located(tab.row(line.number)):
                template = _("%(name)s has a second total. Keep one.")
                raise Refusal("total_twice", template, name=total.name)
        seen.add(name_key(total.name))
    has_positions = any(total.position for _line, total in totals)
    ordered = totals if has_positions else sorted(totals, key=lambda pair: -pair[1].points)
    ranked: list[Total] = []
    for number, (line, total) in enumerate(ordered, start=1):
        position = total.position if has_positions else number
        unstated = not has_positions or line.cell(header.first(Column.POSITION)) in ("", "=")
        if unstated and ranked and ranked[-1].points == total.points:
            position = ranked[-1].position
        ranked.append(replace(total, position=position, ranked=has_positions))
    return ranked
