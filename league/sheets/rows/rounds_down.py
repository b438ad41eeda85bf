"""Which heat each row is in, where a table has a row for each car in each race."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from league.names import checked_name, name_key, plain_words
from league.scoring.rows import Kind
from league.sheets import cells, dates
from league.sheets.cells.figures import is_blank
from league.sheets.cells.marks import KINDS, LEFT_OUT, Marks
from league.sheets.roles.readings import Reading
from league.sheets.sheet import Event
from league.sheets.tables.columns import Column, Table, filled_down
from league.sheets.vocabulary import SPRINT, WORDS, Hint, Role, meaning_of, numbered_round
from league.words import Message, located
from league.words import gettext_noop as _

_NO_RACE = re.compile(r"practice|test|warm ?up|training|libres|entrenamientos?|fp\d|shootout", re.I)
_FILLED = Message("rounds_filled", _("a row with no round was put in the round above it."))
_COUNTED = Message(
    "rounds_counted", _("there is no round column, so races were numbered in order.")
)
_NO_YEAR = Message("dates_left_out", _("a date with no year, or not yet fixed, was left out."))


@dataclass
class RoundsDown:
    """For each line its round, kind and table. A line with no kind is of no race."""

    rounds: list[int]
    kinds: list[Kind | None]
    tables: list[str]
    events: dict[int, Event]
    numbered: bool
    notes: list[Message] = field(default_factory=list)


def rounds_down(
    table: Table, reading: Reading, first: int, answers: Mapping[str, str], marks: Marks
) -> RoundsDown:
    round_, event, circuit, date = (
        reading.first(role) for role in (Role.ROUND, Role.EVENT, Role.CIRCUIT, Role.DATE)
    )
    notes: list[Message] = []
    names, venues, days = _filled(table, [event, circuit, date], notes, by_number=bool(round_))
    numbers = _numbers(table, round_, notes)
    tables = table.read(reading.first(Role.TABLE), cells.optional_name)
    sessions = table.read(reading.first(Role.KIND), lambda text: "" if is_blank(text) else text)
    if round_ and not (event or circuit):
        named = {text: (numbered_round(text) or (0, ""))[1] for text in round_.values}
        names = [named.get(text, "") for text in round_.cells]
    if not any((round_, event, circuit)) and table.title:
        names = [table.title] * table.height
    if not (round_ or circuit or (event and event.number)):
        numbers, names, days, sessions, tables = _from_titles(names, days, sessions, tables)
    with located(table.tab.place):
        order = dates.day_order(set(days), answers)
    races = list(zip(map(name_key, names), map(name_key, venues), days, strict=True))
    kinds, labels = _kinds(table, reading, sessions, numbers or races, marks)
    tables = [" ".join(filter(None, pair)) for pair in zip(tables, labels, strict=True)]
    rounds = numbers or _counted(table, races, kinds, first, order, bool(event or circuit or date))
    if not numbers and (event or circuit or date):
        notes.append(_COUNTED)
    if answers.get("dates") == dates.IGNORE:
        days = [""] * table.height
    elif any(not is_blank(text) and dates.is_incomplete(text) for text in set(days)):
        notes.append(_NO_YEAR)
    is_titled = not (round_ or event or circuit) and not numbers
    events = _events(
        table, rounds, kinds, list(zip(names, venues, days, strict=True)), order, is_titled
    )
    return RoundsDown(rounds, kinds, tables, events, bool(numbers), notes)


def _filled(
    table: Table, columns: Sequence[Column | None], notes: list[Message], *, by_number: bool
) -> list[Sequence[str]]:
    """Return a race's name, circuit and date on each line. Written once, they hold for those below."""
    texts = [table.read(column, str) for column in columns]
    if by_number or all(all(own) or not any(own) for own in texts):
        return list(texts)
    lines = list(zip(*texts, strict=True))
    filled = lines[:1]
    for line in lines[1:]:
        pairs = list(zip(line, filled[-1], strict=True))
        is_same = all(name_key(own) in ("", name_key(above)) for own, above in pairs)
        filled.append(tuple(own or above for own, above in pairs) if is_same else line)
    notes += [_FILLED] * (filled != lines)
    return list(zip(*filled, strict=True))


def _numbers(table: Table, column: Column | None, notes: list[Message]) -> list[int]:
    if column is None:
        return []
    if "" in column.cells and column.cells[0] and not column.has_repeats:
        column = Column(column.headings, filled_down(column.cells), column.rows, column.number)
        notes.append(_FILLED)
    return table.read(column, cells.round_number)


def _from_titles(
    titles: Sequence[str], days: Sequence[str], sessions: Sequence[str], tables: Sequence[str]
) -> tuple[list[int], list[str], list[str], list[str], list[str]]:
    """Take titles such as "Race 1 - Harbour, 12 March 2026" apart."""
    parts = {}
    for title in dict.fromkeys(titles):
        before, day, after = dates.split_off(title)
        text = SPRINT.sub("", f"{before} {after}").strip(" ,-()\u2013")
        number, name = numbered_round(text) or (0, text)
        parts[title] = (
            number,
            "" if re.fullmatch(r"\(\d+\)", title) else name,
            day,
            "sprint" * bool(SPRINT.search(title)),
        )
    twice = Counter((number, kind) for number, _name, _day, kind in parts.values())
    is_numbered = all(number for number, *_rest in parts.values())
    numbers, names, own_days, kinds, labels = [], [], [], [], []
    for title, day, session, label in zip(titles, days, sessions, tables, strict=True):
        number, name, own_day, kind = parts[title]
        is_a_table = is_numbered and twice[number, kind] > 1
        numbers.append(number and cells.round_number(str(number)))
        names.append("" if is_a_table else name if is_numbered or not number else title)
        own_days.append(day or own_day)
        kinds.append(session or kind)
        labels.append(label or (name if is_a_table else ""))
    if not is_numbered and len(set(zip(names, own_days, kinds, strict=True))) < len(parts):
        names = list(titles)
    return numbers if is_numbered else [], names, own_days, kinds, labels


def _kind(text: str) -> Kind | str | None:
    """Return a session's kind, LEFT_OUT if it is no race, and None if the word is unknown."""
    if (
        SPRINT.search(text)
        and not _NO_RACE.search(text)
        and Role.QUALIFYING not in map(WORDS.get, plain_words(text))
    ):
        return Kind.SPRINT
    meanings = {meaning_of(text), *map(WORDS.get, plain_words(text))}
    if Role.QUALIFYING in meanings or _NO_RACE.search(text):
        return LEFT_OUT
    is_a_race = (
        not text
        or Hint.RACE in meanings
        or numbered_round(text)
        or name_key(text).startswith("final")
    )
    return Kind.RACE if is_a_race else None


def _kinds(
    table: Table, reading: Reading, sessions: Sequence[str], rounds: Sequence[object], marks: Marks
) -> tuple[list[Kind | None], list[str]]:
    """Return each line's kind, and a label where a round has two races of one kind."""
    kinds = {text: _kind(text) for text in dict.fromkeys(sessions)}
    in_round = defaultdict(set)
    for round_, text in set(zip(rounds, sessions, strict=True)):
        if kinds[text] not in (Kind.SPRINT, LEFT_OUT):
            in_round[round_].add(name_key(text))
    column = reading.first(Role.KIND)
    for text in kinds:
        # A round's only race is its race, whatever it is called.
        if column and not kinds[text] and any(own > {name_key(text)} for own in in_round.values()):
            place = table.tab.cell(column.rows[sessions.index(text)], column.label)
            kinds[text] = marks.meaning(text, KINDS, place)
    read = {
        t: None if kind == LEFT_OUT else Kind.SPRINT if kind == Kind.SPRINT else Kind.RACE
        for t, kind in kinds.items()
    }
    races = {name_key(text) for text, kind in read.items() if kind is Kind.RACE and text}
    several = {round_ for round_, own in in_round.items() if len(own & races) > 1}
    labels = [
        t if r in several and read[t] is Kind.RACE else ""
        for r, t in zip(rounds, sessions, strict=True)
    ]
    return [read[text] for text in sessions], labels


def _counted(
    table: Table,
    races: Sequence[tuple[str, str, str]],
    kinds: Sequence[Kind | None],
    first: int,
    order: str,
    is_named: bool,
) -> list[int]:
    """Number the races by their dates, or as they first appear."""
    raced = list(dict.fromkeys(race for race, kind in zip(races, kinds, strict=True) if kind))
    days = {race: day for race in raced if (day := dates.to_date(race[2], order))}
    if len(days) == len(raced):
        raced.sort(key=days.__getitem__)
    main = {race for race, kind in zip(races, kinds, strict=True) if kind is Kind.RACE}
    # A sprint on the day before belongs to the race of the same name.
    sprints = {
        sprint: race
        for sprint, race in pairwise(raced)
        if sprint not in main and race in main and any(sprint[:2]) and sprint[:2] == race[:2]
    }
    rounds = (race for race in raced if race not in sprints)
    counted = {race: n for n, race in enumerate(rounds, start=first) if any(race) or not is_named}
    counted |= {sprint: counted[race] for sprint, race in sprints.items()}
    for race in raced:
        with located(table.tab.row(table.columns[0].rows[races.index(race)])):
            cells.round_number(str(counted.get(race, "")))
    return [counted.get(race, 0) for race in races]


def _events(
    table: Table,
    rounds: Sequence[int],
    kinds: Sequence[Kind | None],
    texts: Sequence[tuple[str, str, str]],
    order: str,
    is_titled: bool,
) -> dict[int, Event]:
    events: dict[int, Event] = {}
    lines = {
        key: line
        for line, key in reversed(list(enumerate(zip(rounds, kinds, texts, strict=True))))
        if key[1]
    }
    # A round takes its name and date from its race, rather than from its sprint.
    for (number, _kind, (name, venue, day)), line in sorted(
        lines.items(), key=lambda pair: (pair[0][1] != Kind.RACE, pair[1])
    ):
        known = events.get(number, Event())
        with located(table.tab.row(table.columns[0].rows[line])):
            date = known.date or (None if dates.is_incomplete(day) else dates.read_date(day, order))
            name, venue = (
                text and checked_name(text[: 100 if is_titled else None]) for text in (name, venue)
            )
        circuit = known.circuit or venue or ("" if is_titled or numbered_round(name) else name)
        events[number] = Event(known.name or name or venue, date, circuit)
    return events
