"""Which heat each row is in, where a table has a row for each car in each race."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from league.names import checked_name, name_key
from league.scoring.rows import Kind
from league.sheets import cells, dates
from league.sheets.cells.figures import is_blank
from league.sheets.cells.marks import Marks
from league.sheets.roles.readings import Reading
from league.sheets.rows.schedule import HeatLabel, Schedule
from league.sheets.rows.sessions import read_sessions
from league.sheets.sheet import Event
from league.sheets.tables.columns import Table, filled_down
from league.sheets.vocabulary import RACE_ROLES, SPRINT, Role, numbered_round
from league.words import Message, located
from league.words import gettext_noop as _

_FILLED = Message("rounds_filled", _("a row with no round was put in the round above it."))
_COUNTED = Message(
    "rounds_counted", _("there is no round column, so races were numbered in order.")
)
_NO_YEAR = Message("dates_left_out", _("a date with no year, or not yet fixed, was left out."))
_NO_RACES = Message("sessions_left_out", _("rows of qualifying or practice were left out."))


class _Said(NamedTuple):
    """What a row says of its race. It has no number if that is 0."""

    number: int
    name: str
    circuit: str
    date: str
    session: str
    table: str

    @property
    def round(self) -> object:
        return self.number or (name_key(self.name), name_key(self.circuit), self.date)


def rounds_down(
    table: Table, reading: Reading, first: int, answers: Mapping[str, str], marks: Marks
) -> tuple[Schedule, list[Message]]:
    """Return the table's heats, and notes on them. Rounds with no numbers count from `first`."""
    lines, notes = _lines(table, reading)
    # Each different race, with the place of its first row.
    rows = dict(zip(reversed(lines), reversed(table.columns[-1].rows), strict=True))
    places = {said: table.tab.row(rows[said]) for said in dict.fromkeys(lines)}
    with located(table.tab.place):
        order = dates.day_order({said.date for said in places}, answers)
    sessions = read_sessions({(s.round, s.session): at for s, at in places.items()}, marks)
    kinds = {said: own for said in places if (own := sessions[said.round, said.session])}
    numbered = all(said.number for said in places)
    numbers = {} if numbered else _counted({s: own[0] for s, own in kinds.items()}, first, order)
    heats = {}
    for said, (kind, label) in kinds.items():
        with located(places[said]):
            is_nameless = (
                reading.having(*RACE_ROLES) and not any(said[:4]) and places.keys() - {said}
            )
            number = cells.round_number(
                "" if is_nameless else str(said.number or numbers[said.round])
            )
        heats[said] = HeatLabel(number, kind).at_table(said.table, label)
    needs_dates = answers.get("dates") != dates.IGNORE
    notes += [_COUNTED] * (not numbered and bool(reading.having(*RACE_ROLES)))
    notes += [_NO_RACES] * (len(kinds) < len(places))
    notes += [_NO_YEAR] * (
        needs_dates and any(s.date and dates.is_incomplete(s.date) for s in heats)
    )
    events = _events(heats, places, order if needs_dates else "")
    return Schedule(_by_race([heats.get(said) for said in lines], reading), events, numbered), notes


def _by_race(heats: Sequence[HeatLabel | None], reading: Reading) -> list[list[HeatLabel | None]]:
    """Give each of a row's several races, such as a sprint and two heats, heats of its own."""
    races = reading.races()
    alike = Counter(race.kind for race in races)

    def own(heat: HeatLabel, kind: Kind, label: str) -> HeatLabel:
        heat = heat._replace(kind=kind) if kind is Kind.SPRINT else heat
        return heat.at_table(heat.table, label) if alike[kind] > 1 else heat

    each = ({heat: own(heat, r.kind, r.main.label) for heat in set(heats) if heat} for r in races)
    return [[heat and changed[heat] for heat in heats] for changed in each]


def _lines(table: Table, reading: Reading) -> tuple[list[_Said], list[Message]]:
    def texts(role: Role) -> list[str]:
        return table.read(reading.first(role), lambda text: "" if is_blank(text) else text)

    numbers, named = [0] * table.height, [texts(role) for role in RACE_ROLES[1:]]
    column, is_filled = reading.first(Role.ROUND), False
    if column:
        is_filled = "" in column.cells and bool(column.cells[0]) and not column.has_repeats
        column = column.with_cells(filled_down(column.cells)) if is_filled else column
        numbers = table.read(column, cells.round_number)
        if not reading.having(Role.EVENT, Role.CIRCUIT):
            named[0] = table.read(column, lambda text: (numbered_round(text) or (0, ""))[1])
    else:
        filled = _filled_races(named)
        is_filled, named = filled != named, filled
    labels = table.read(reading.first(Role.TABLE), cells.optional_name)
    names = named[0]
    circuits = named[1] if reading.first(Role.CIRCUIT) else names
    lines = list(map(_Said, numbers, names, circuits, named[2], texts(Role.KIND), labels))
    if table.titles in reading.having(Role.EVENT):
        lines = _from_titles(lines)
    elif not reading.having(*RACE_ROLES[:3]):
        # A lone title is as likely to be the club's name as the circuit's.
        titled = _from_titles([said._replace(name=table.title) for said in lines])
        lines = [said if said.number else said._replace(circuit="") for said in titled]
    return lines, [_FILLED] * is_filled


def _filled_races(columns: Sequence[list[str]]) -> list[list[str]]:
    """Return a race's name, circuit and date on every row, where only its first has them."""
    if all(all(own) or not any(own) for own in columns):
        return list(columns)
    filled: list[tuple[str, ...]] = []
    for line in zip(*columns, strict=True):
        pairs = list(zip(line, filled[-1] if filled else line, strict=True))
        is_same = all(name_key(own) in ("", name_key(above)) for own, above in pairs)
        filled.append(tuple(own or above for own, above in pairs) if is_same else line)
    return list(map(list, zip(*filled, strict=True)))


def _from_titles(lines: Sequence[_Said]) -> list[_Said]:
    """Take titles such as "Race 1 - Harbour, 12 March 2026" apart."""
    parts = {said: _title_apart(said) for said in dict.fromkeys(lines)}
    if not all(each.number for each in parts.values()):
        parts = {said: _title_apart(said, numbered=False) for said in parts}
    # "Round 1, table A" and "Round 1, table B" are one round.
    names = Counter(key[:2] for key in {(s.number, s.session, s.name) for s in parts.values()})
    for said, own in parts.items():
        if own.number and names[own.number, own.session] > 1:
            parts[said] = own._replace(name="", circuit="", table=own.table or own.name)
    return [parts[said] for said in lines]


def _title_apart(said: _Said, *, numbered: bool = True) -> _Said:
    # Tables with no titles are told apart by a number in brackets.
    before, date, after = dates.split_off(re.sub(r"^\((\d+)\)$", r"\1", said.name))
    text = " ".join(SPRINT.sub("", f"{before} {after}").split()).strip(" ,-()\u2013")[:100]
    number, name = (numbered and numbered_round(text)) or (0, text)
    session = said.session or "".join(SPRINT.findall(said.name)[:1])
    return _Said(number, name, name, said.date or date, session, said.table)


def _counted(kinds: Mapping[_Said, Kind], first: int, order: str) -> dict[object, int]:
    """Number the rounds by their dates, or as they first appear."""
    races = list({said.round: said for said in kinds}.values())
    days = {said: day for said in races if (day := dates.to_date(said.date, order))}
    if len(days) == len(races):
        races.sort(key=days.__getitem__)
    main = {said.round for said, kind in kinds.items() if kind is Kind.RACE}
    # A sprint on the day before belongs to the race of the same name.
    sprints = {
        sprint.round: race.round
        for sprint, race in pairwise(races)
        if sprint.round not in main and race.round in main and sprint[1:3] == race[1:3] != ("", "")
    }
    rounds = (said.round for said in races if said.round not in sprints)
    numbers = {key: number for number, key in enumerate(rounds, start=first)}
    return numbers | {sprint: numbers[race] for sprint, race in sprints.items()}


def _events(
    heats: Mapping[_Said, HeatLabel], places: Mapping[_Said, Message], order: str
) -> dict[int, Event]:
    """Return each round's name, circuit and date. With no `order` of days, dates are not read."""
    events: dict[int, Event] = {}
    # A round takes these from its race, rather than from its sprint.
    for said in sorted(heats, key=lambda said: heats[said].kind is not Kind.RACE):
        known = events.get(heats[said].round, Event())
        with located(places[said]):
            has_date = order and not known.date and not dates.is_incomplete(said.date)
            date = dates.read_date(said.date, order) if has_date else known.date
            name, circuit = (text and checked_name(text) for text in (said.name, said.circuit))
        circuit = "" if numbered_round(circuit) and not circuit[0].isdecimal() else circuit
        events[heats[said].round] = Event(
            known.name or name or circuit, date, known.circuit or circuit
        )
    return events
