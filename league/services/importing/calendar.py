"""An import's rounds, and which of the calendar's they are."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from league.actors import Actor
from league.models import Change, Circuit, Round, Season
from league.names import checked_name, name_key
from league.services.changes import record
from league.services.importing.report import Report
from league.services.naming import listed
from league.services.rounds import add_rounds, update_round
from league.sheets import cells
from league.sheets.rows.joining import renumbered
from league.sheets.sheet import Event, Sheet
from league.words import Message, Question, Refusal, Unanswered
from league.words import gettext_noop as _

_RACE_WORDS = re.compile(
    r"^(?:grand prix|gran premio|gp)\b(?: (?:of|de|du|del)\b| d['\u2019])?|\b(?:grand prix|gp)$"
    r"|^(?:grande? )?finale?$",
    re.IGNORECASE,
)


def on_the_calendar(
    sheet: Sheet, season: Season, answers: Mapping[str, str], *, alone: bool
) -> Sheet:
    """Give rounds that came with only a name or a date the numbers that they have here."""
    rounds = list(season.rounds.select_related("circuit"))
    is_one_race = alone and len(sheet.events) == 1 and not sheet.numbered
    if is_one_race and (answer := answers.get("round")):
        return renumbered(sheet, dict.fromkeys(sheet.events, cells.round_number(answer)))
    if sheet.numbered or not rounds:
        return sheet
    numbers: dict[int, int] = {}
    for counted, event in sorted(sheet.events.items()):
        free = (each for each in rounds if each.number not in numbers.values())
        if found := next((each for each in free if _is_the_race(event, each)), None):
            numbers[counted] = found.number
    if is_one_race and not numbers and not any(e.circuit or e.date for e in sheet.events.values()):
        raise _which_round(sheet, rounds)
    # Where the others line up, a column that does not is that round under a mended name.
    lines_up = bool(numbers) and all(counted == number for counted, number in numbers.items())
    by_number = {each.number: each for each in rounds}
    for counted in sorted(sheet.events.keys() - numbers.keys()):
        there = by_number.get(counted)
        stays = there and counted not in numbers.values() and (lines_up or not there.title)
        numbers[counted] = counted if stays else max(*by_number, *numbers.values(), 0) + 1
    return renumbered(sheet, numbers)


def _which_round(sheet: Sheet, rounds: Sequence[Round]) -> Unanswered:
    asked = Message(
        "which_round", _("it holds one race, and does not say which. Which round is it?")
    )
    choices: dict[str, Message | str] = {str(each.number): str(each) for each in rounds}
    choices[str(rounds[-1].number + 1)] = Message("new_round", _("A new round"))
    return Unanswered([Question("round", asked.at(sheet.tab.place), choices)])


def _is_the_race(event: Event, round_: Round) -> bool:
    if not event.name:
        return event.date is not None and event.date == round_.date
    same_day = None in (event.date, round_.date) or event.date == round_.date
    return same_day and _has_name(round_, event)


def _has_name(round_: Round, event: Event) -> bool:
    return name_key(event.name) == name_key(round_.title)


def take_rounds(
    season: Season, events: Mapping[int, Event], actor: Actor, report: Report
) -> dict[int, Round]:
    rounds = {round_.number: round_ for round_ in season.rounds.select_related("circuit")}
    for number, event in events.items():
        _check_same_race(number, event, rounds)
    circuits = {name_key(circuit.name): circuit for circuit in season.league.circuits.all()}
    added, changed, new_circuits = [], [], []

    def names(event: Event) -> dict[str, Any]:
        name = _circuit_name(event.circuit, circuits)
        if name and name_key(name) not in circuits:
            # Not through `people.add`: one entry in the change log does for them all.
            circuits[name_key(name)] = season.league.circuits.create(name=checked_name(name))
            new_circuits.append(name)
        is_named = name_key(event.name) != name_key(name)
        return {"name": event.name if is_named else "", "circuit": circuits.get(name_key(name))}

    for number, event in sorted(events.items()):
        round_ = rounds.get(number)
        if round_ is None:
            rounds[number] = Round(season=season, number=number, date=event.date, **names(event))
            added.append(number)
            continue
        changes: dict[str, object] = {}
        if event.name and not _has_name(round_, event):
            changes = {"name": event.name} if round_.circuit else names(event)
        if event.date and event.date != round_.date:
            changes["date"] = event.date
        if changes:
            update_round(round_=round_, actor=actor, **changes)
            changed.append(number)
    add_rounds(season=season, rounds=[rounds[number] for number in added], actor=actor)
    if new_circuits:
        record(season.league, actor, Change.Code.ADDED, name=listed(new_circuits))
    report.changed("rounds_added", _("New rounds: %(names)s."), added)
    report.changed("circuits_added", _("New circuits: %(names)s."), new_circuits)
    report.changed("rounds_changed", _("Rounds with a new name or date: %(names)s."), changed)
    return rounds


def _circuit_name(name: str, circuits: Mapping[str, Circuit]) -> str:
    """Return the circuit in a race's name: "Harbour GP" is at Harbour, and "Final" nowhere."""
    if name_key(name) in circuits:
        return name
    bare = _RACE_WORDS.sub("", name).strip(" -,")
    return bare if re.search(r"[^\W\d]{2}", bare) else ""


def _check_same_race(number: int, event: Event, rounds: Mapping[int, Round]) -> None:
    """Refuse a file from before the calendar was renumbered, whose results would go astray."""
    if not event.name or number not in rounds or _has_name(rounds[number], event):
        return
    for other in rounds.values():
        is_the_race = _has_name(other, event) and event.date in (None, other.date)
        # With no date, an unnamed round may just be a second visit to the circuit.
        if is_the_race and (event.date or rounds[number].title):
            template = _(
                "%(name)s is round %(number)s in the file, but round %(other)s in the "
                "calendar. Renumber one of them."
            )
            raise Refusal(
                "round_moved", template, name=event.name, number=number, other=other.number
            )
