"""Makes recorded decisions again, and compares the events that follow with the recorded ones."""

import json
from collections.abc import Sequence

from engine.racing import events as e
from engine.racing.race import Race
from engine.racing.setup import IllegalDecision
from engine.records.record import at_event, write_event
from engine.records.values import RecordError
from engine.words import Refusal
from engine.words import gettext_noop as _


def play_again(race: Race, recorded: Sequence[e.Event], *, is_seeded: bool) -> None:
    """Play a race or a lap to its end, and raise `RecordError` at the first event that is wrong."""
    agreed = 0
    while True:
        for event in race.events[agreed:]:
            _compare(agreed, event, recorded, is_seeded=is_seeded)
            agreed += 1
        if agreed == len(recorded):
            break
        try:
            decide(race, recorded[agreed])
        except IllegalDecision as error:
            raise at_event(agreed + 1, error) from None
    if race.due:
        template = _("all %(count)s events are legal, but the record ends before the race does.")
        raise RecordError("unfinished", template, count=agreed)


def _compare(index: int, due: e.Event, recorded: Sequence[e.Event], *, is_seeded: bool) -> None:
    found = recorded[index] if index < len(recorded) else None
    if found == due:
        return
    if (
        isinstance(found, e.Rolled)
        and isinstance(due, e.Rolled)
        and (found.car, found.purpose) == (due.car, due.purpose)
    ):
        template = _("the seed gives a roll of %(due)s, not %(found)s.")
        if not is_seeded:
            template = _("G1: this die has no face of %(found)s.")
        raise at_event(index + 1, Refusal("wrong_roll", template, due=due.roll, found=found.roll))
    template = _("the rules give %(due)s, but the record has %(found)s.")
    if found is None:
        template = _("the rules give %(due)s, but the record has ended.")
    shown = {"due": json.dumps(write_event(due)), "found": found and json.dumps(write_event(found))}
    raise at_event(index + 1, Refusal("wrong_event", template, **shown))


def decide(race: Race, event: e.Event) -> None:
    """Make the decision that this event records."""
    if isinstance(event, e.Disqualified):
        return race.disqualify(event.car)
    if race.due and getattr(event, "car", None) != race.due.car.number:
        raise IllegalDecision("O1", _("it is the turn of %(name)s."), name=race.due.car.name)
    match event:
        case e.Shifted():
            return race.shift(event.gear)
        case e.Moved():
            return race.move(event.to, brakes=event.brakes, overshot=event.overshot)
        case e.Serviced():
            return race.service(event.tyres, event.repairs)
        case e.Stayed():
            return race.stay()
    if race.due is None:
        raise IllegalDecision("F1", _("the race is over."))
    raise IllegalDecision("G2", _("%(name)s has a decision to make first."), name=race.due.car.name)
