"""Which round each column is, where the rounds run across."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from league.names import checked_name
from league.sheets import cells, dates
from league.sheets.roles.readings import Race
from league.sheets.sheet import Event
from league.sheets.vocabulary import BARE_NUMBER_AND_NAME, numbered_round
from league.words import Refusal
from league.words import gettext_noop as _


@dataclass(frozen=True)
class Heat:
    round: int
    event: Event
    table: str = ""


def heats_across(
    races: Sequence[Race], first: int, answers: Mapping[str, str]
) -> tuple[list[Heat], bool]:
    """Return each race's round, and whether the headings number them. Else they count from `first`."""
    texts = [list(race.main.heading.race or ()) for race in races]
    for own, race in zip(texts, races, strict=True):
        if not race.main.heading.firm:
            own[:] = [race.main.text]
    order = dates.day_order([text for own in texts for text in own], answers)
    numbers = _numbers(texts, races)
    heats: list[Heat] = []
    for race, own, found in zip(races, texts, numbers, strict=True):
        if found:
            level, number, name = found
            own[level] = name
        event = _event(own, order)
        before = races[len(heats) - 1] if heats else None
        if not found:
            with_its_sprint = before and before.name == race.name and before.kind != race.kind
            is_taken = heats[1:] and heats[-2].round == heats[-1].round
            number = heats[-1].round + (not with_its_sprint or bool(is_taken)) if heats else first
        heats.append(Heat(cells.round_number(str(number)), event))
    return _with_tables(heats, races), any(numbers)


def _numbers(
    texts: Sequence[Sequence[str]], races: Sequence[Race]
) -> list[tuple[int, int, str] | None]:
    """Find the line of headings that numbers the rounds. "R1, R2" under each circuit does not."""
    none: list[tuple[int, int, str] | None] = [None] * len(texts)
    for level in range(max(map(len, texts), default=0)):
        own = [each[level] if each[level:] else "" for each in texts]
        found = [None if dates.looks_like_a_date(t) else numbered_round(t) for t in own]
        numbers = [each[0] for each in found if each]
        is_bare = all(BARE_NUMBER_AND_NAME.match(t) for t, f in zip(own, found, strict=True) if f)
        if not numbers or (is_bare and 2 * len(numbers) <= len(own)):
            continue
        counted, last = [], 0
        for each in found:
            counted.append(last := each[0] if each else last + 1)
        clashes = any(not each and n in numbers for each, n in zip(found, counted, strict=True))
        restarts = len(set(numbers)) < len(numbers) and any(b < a for a, b in pairwise(numbers))
        if not (clashes or (restarts and level)):
            return [each and (level, *each) for each in found]
    return none


def _event(texts: Sequence[str], order: str) -> Event:
    parts = [dates.split_off(text) for text in texts]
    date = next(filter(None, (dates.to_date(day, order) for _before, day, _after in parts)), None)
    names = [f"{before} {after}".strip(" ,-()\u2013") for before, _day, after in parts]
    names = [name for name in names if name and not (names[1:] and dates.is_incomplete(name))]
    name = " ".join(names)
    venue = next((n for n in names if not numbered_round(n) and not dates.is_incomplete(n)), "")
    return Event(name and checked_name(name), date, venue)


def _with_tables(heats: Sequence[Heat], races: Sequence[Race]) -> list[Heat]:
    """Give two races of one round the labels that tell them apart."""
    keys = [(heat.round, race.kind) for heat, race in zip(heats, races, strict=True)]
    twice = Counter(keys)
    labelled = [
        Heat(
            heat.round,
            replace(heat.event, name="", circuit=""),
            heat.event.name or race.main.heading.family,
        )
        if twice[key] > 1
        else heat
        for heat, race, key in zip(heats, races, keys, strict=True)
    ]
    for (key, _table), times in Counter(
        zip(keys, (h.table for h in labelled), strict=True)
    ).items():
        if times > 1:
            template = _(
                "round %(round)s has two columns. Say what the second holds, or remove it."
            )
            raise Refusal("round_twice", template, round=key[0])
    return labelled
