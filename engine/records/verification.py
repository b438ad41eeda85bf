"""Plays a record's decisions and rolls again, and compares what follows with what it says."""

import json
from collections.abc import Sequence
from itertools import zip_longest

from engine.dice import SeededDice
from engine.racing import events as e
from engine.racing.order import Placing
from engine.racing.race import Race
from engine.racing.setup import IllegalDecision
from engine.records import fairness
from engine.records.record import Record, at_event, read_record, write_event
from engine.records.values import RecordError
from engine.words import Refusal
from engine.words import gettext_noop as _


def verify(text: str | bytes) -> list[Placing]:
    """The classification of a race that kept to the rules. Otherwise it raises `RecordError`."""
    return verify_record(read_record(text))


def verify_record(record: Record) -> list[Placing]:
    if record.fair_dice:
        fairness.check(record.fair_dice, record.seed)
    recorded, dice = record.events, _RecordedDice(record)
    race = Race.of(record.setup, dice)
    agreed = 0
    while True:
        for event in race.events[agreed:]:
            _compare(agreed, event, recorded, dice)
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
    pairs = zip_longest(record.classification, race.classification)
    if position := next((n for n, (said, due) in enumerate(pairs, start=1) if said != due), None):
        template = _("every event is legal, but line %(position)s of the classification is wrong.")
        raise RecordError("wrong_result", template, position=position)
    return race.classification


class _RecordedDice:
    """Gives the record's rolls. For one that cannot be, it gives one that will not match."""

    def __init__(self, record: Record) -> None:
        self.rolls = (event.roll for event in record.events if isinstance(event, e.Rolled))
        self.seeded = None if record.seed is None else SeededDice(record.seed)

    def roll(self, faces: Sequence[int]) -> int:
        recorded = next(self.rolls, None)
        if self.seeded:
            return self.seeded.roll(faces)
        return recorded if recorded is not None and recorded in faces else faces[0]


def _compare(index: int, due: e.Event, recorded: Sequence[e.Event], dice: _RecordedDice) -> None:
    found = recorded[index] if index < len(recorded) else None
    if found == due:
        return
    if (
        isinstance(found, e.Rolled)
        and isinstance(due, e.Rolled)
        and (found.car, found.purpose) == (due.car, due.purpose)
    ):
        template = _("the seed gives a roll of %(due)s, not %(found)s.")
        if not dice.seeded:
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
