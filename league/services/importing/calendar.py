"""An import's rounds, and which of the calendar's they are."""

from collections.abc import Mapping
from dataclasses import replace

from league.actors import Actor
from league.models import Round, Season
from league.names import name_key
from league.services.importing.report import Report
from league.services.rounds import add_round, update_round
from league.sheets.sheet import Event, Sheet
from league.words import Refusal
from league.words import gettext_noop as _


def on_the_calendar(sheet: Sheet, season: Season) -> Sheet:
    """Give rounds that came with only a name or a date the numbers that they have here."""
    rounds = list(season.rounds.select_related("circuit"))
    if sheet.numbered or not rounds:
        return sheet
    numbers: dict[int, int] = {}
    for counted, event in sorted(sheet.events.items()):
        free = (each for each in rounds if each.number not in numbers.values())
        if found := next((each for each in free if _is_the_race(event, each)), None):
            numbers[counted] = found.number
    # Where the others line up, a column that does not is that round under a mended name.
    lines_up = bool(numbers) and all(counted == number for counted, number in numbers.items())
    by_number = {each.number: each for each in rounds}
    for counted in sorted(sheet.events.keys() - numbers.keys()):
        there = by_number.get(counted)
        stays = there and counted not in numbers.values() and (lines_up or not there.title)
        numbers[counted] = counted if stays else max(*by_number, *numbers.values(), 0) + 1
    return replace(
        sheet,
        rows=[replace(row, round=numbers[row.round]) for row in sheet.rows],
        events={numbers[counted]: event for counted, event in sheet.events.items()},
    )


def _is_the_race(event: Event, round_: Round) -> bool:
    if not event.name:
        return event.date is not None and event.date == round_.date
    same_day = None in (event.date, round_.date) or event.date == round_.date
    return same_day and name_key(event.name) == name_key(round_.title)


def take_rounds(
    season: Season, events: Mapping[int, Event], actor: Actor, report: Report
) -> dict[int, Round]:
    rounds = {round_.number: round_ for round_ in season.rounds.select_related("circuit")}
    for number, event in events.items():
        _check_same_race(number, event, rounds)
    circuits = {name_key(circuit.name): circuit for circuit in season.league.circuits.all()}
    added, changed = [], []
    for number, event in sorted(events.items()):
        round_ = rounds.get(number)
        if round_ is None:
            circuit = circuits.get(name_key(event.name))
            name = "" if circuit else event.name
            rounds[number] = add_round(
                season=season,
                number=number,
                name=name,
                circuit=circuit,
                date=event.date,
                actor=actor,
            )
            added.append(number)
            continue
        changes: dict[str, object] = {}
        if event.name and name_key(event.name) != name_key(round_.title):
            changes["name"] = event.name
        if event.date and event.date != round_.date:
            changes["date"] = event.date
        if changes:
            update_round(round_=round_, actor=actor, **changes)
            changed.append(number)
    report.changed("rounds_added", _("New rounds: %(names)s."), added)
    report.changed("rounds_changed", _("Rounds with a new name or date: %(names)s."), changed)
    return rounds


def _check_same_race(number: int, event: Event, rounds: Mapping[int, Round]) -> None:
    """A file saved before the calendar was renumbered would put its results on other races."""
    if (
        not event.name
        or number not in rounds
        or name_key(rounds[number].title) == name_key(event.name)
    ):
        return
    for other in rounds.values():
        is_the_race = name_key(other.title) == name_key(event.name) and event.date in (
            None,
            other.date,
        )
        # With no date, an unnamed round may just be a second visit to the circuit.
        if is_the_race and (event.date or rounds[number].title):
            raise Refusal(
                "round_moved",
                _(
                    "%(name)s is round %(number)s in the file, but round %(other)s in the "
                    "calendar. Renumber one of them."
                ),
                name=event.name,
                number=number,
                other=other.number,
            )
