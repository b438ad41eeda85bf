"""Which heat each column is, where the rounds run across."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from league.names import checked_name
from league.sheets import cells, dates
from league.sheets.roles.readings import RaceColumns, Reading
from league.sheets.rows.schedule import HeatLabel, Schedule
from league.sheets.sheet import Event
from league.sheets.tables.columns import Column, Table, filled_down
from league.sheets.vocabulary import BARE_NUMBER_AND_NAME, Role, numbered_round
from league.words import Message, Refusal, located
from league.words import gettext_noop as _


def rounds_across(
    table: Table, reading: Reading, first: int, answers: Mapping[str, str]
) -> tuple[Schedule, list[Message]]:
    """Return the table's heats, and notes on them. Rounds with no numbers count from `first`."""
    races = reading.races()
    headings = [_headings(race.main) for race in races]
    numbers = _take_numbers(headings)
    with located(table.tab.row(table.row)):
        order = dates.day_order([text for own in headings for text in own], answers)
        events = [_event(own, order) for own in headings]
        heats = _with_labels(_heats(races, numbers, first), races, events)
    tables = filled_down(table.read(reading.first(Role.TABLE), cells.optional_name))
    schedule = Schedule(
        [_at_tables(heat, tables) for heat in heats],
        {heat.round: Event() if heat.table else e for heat, e in zip(heats, events, strict=True)},
        any(numbers) or not races,
    )
    template = _("these columns were taken as the rounds: %(headings)s.")
    note = Message("round_columns", template, headings=", ".join(r.main.label for r in races))
    return schedule, [] if schedule.numbered else [note]


def _at_tables(heat: HeatLabel, tables: Sequence[str]) -> list[HeatLabel]:
    heats = {table: heat.at_table(table, heat.table) for table in set(tables)}
    return [heats[table] for table in tables]


def _headings(column: Column) -> list[str]:
    """Return what names a column's race. A circuit may repeat, or look like one of our words."""
    heading = column.heading
    is_a_name = not heading.firm or (heading.family == column.text and not heading.meaning)
    return [column.text] if is_a_name else list(heading.race)


def _take_numbers(headings: Sequence[list[str]]) -> list[int]:
    """Take the rounds' numbers out of the line of headings that has them. 0 is none."""
    for level in range(max(map(len, headings), default=0)):
        texts = ["".join(own[level : level + 1]) for own in headings]
        found = [None if dates.looks_like_a_date(text) else numbered_round(text) for text in texts]
        numbers = [each[0] if each else 0 for each in found]
        if _number_the_rounds(texts, numbers, is_lower_line=level > 0):
            for own, each in zip(headings, found, strict=True):
                own[level : level + 1] = [each[1]] if each else own[level : level + 1]
            return numbers
    return [0] * len(headings)


def _number_the_rounds(
    texts: Sequence[str], numbers: Sequence[int], *, is_lower_line: bool
) -> bool:
    given = list(filter(None, numbers))
    are_bare = all(BARE_NUMBER_AND_NAME.match(t) for t, n in zip(texts, numbers, strict=True) if n)
    # "R1, R2" under each circuit number its races, and not the rounds.
    restart = len(set(given)) < len(given) and any(b < a for a, b in pairwise(given))
    last, clashes = 0, False
    for number in numbers:
        last = number or last + 1
        clashes |= not number and last in given
    is_doubtful = are_bare and 2 * len(given) <= len(texts)
    return bool(given) and not (is_doubtful or clashes or (restart and is_lower_line))


def _heats(races: Sequence[RaceColumns], numbers: Sequence[int], first: int) -> list[HeatLabel]:
    heats: list[HeatLabel] = []
    for index, (race, number) in enumerate(zip(races, numbers, strict=True)):
        last = heats[-1].round if heats else first - 1
        # A sprint and a race of one name are one round.
        is_its_other = (
            heats and races[index - 1].name == race.name and HeatLabel(last, race.kind) not in heats
        )
        heats.append(
            HeatLabel(cells.round_number(str(number or last + (not is_its_other))), race.kind)
        )
    return heats


def _with_labels(
    heats: Sequence[HeatLabel], races: Sequence[RaceColumns], events: Sequence[Event]
) -> list[HeatLabel]:
    """Give two races of one round the labels that tell them apart."""
    times = Counter(heats)
    labelled = [
        heat.at_table(event.name or race.main.heading.family) if times[heat] > 1 else heat
        for heat, race, event in zip(heats, races, events, strict=True)
    ]
    if twice := [heat for heat, own in Counter(labelled).items() if own > 1]:
        template = _("round %(round)s has two columns. Say what the second holds, or remove it.")
        raise Refusal("round_twice", template, round=twice[0].round)
    return labelled


def _event(headings: Sequence[str], order: str) -> Event:
    parts = [dates.split_off(text) for text in headings]
    date = next(filter(None, (dates.to_date(day, order) for _before, day, _after in parts)), None)
    names = [name for a, _day, b in parts if (name := f"{a} {b}".strip(" ,-()\u2013"))]
    named = [name for name in names if not dates.is_incomplete(name)]
    name = " ".join(named or names)
    circuit = next((each for each in named if not numbered_round(each) or each[0].isdecimal()), "")
    return Event(name and checked_name(name), date, circuit)
