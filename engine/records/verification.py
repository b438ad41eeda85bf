"""Confirms a record: its dice, its qualifying laps, every event of its race, and its result."""

from collections.abc import Sequence
from itertools import zip_longest

from engine.dice import SeededDice
from engine.racing import events as e
from engine.racing.order import Placing
from engine.racing.race import Race
from engine.records import fairness
from engine.records.record import Record, read_record
from engine.records.replaying import play_again
from engine.records.start import judge_start
from engine.records.values import RecordError
from engine.words import gettext_noop as _


def verify(text: str | bytes) -> list[Placing]:
    """Return the classification of a race that kept to the rules, or raise `RecordError`."""
    return verify_record(read_record(text))


def verify_record(record: Record) -> list[Placing]:
    if record.fair_dice:
        fairness.check(record.fair_dice, record.seed)
    judge_start(record)
    dice = _RecordedDice(record) if record.seed is None else SeededDice(record.seed)
    race = Race.of(record.setup, dice)
    play_again(race, record.events, is_seeded=record.seed is not None)
    pairs = zip_longest(record.classification, race.classification)
    if position := next((n for n, (said, due) in enumerate(pairs, start=1) if said != due), None):
        template = _("every event is legal, but line %(position)s of the classification is wrong.")
        raise RecordError("wrong_result", template, position=position)
    return race.classification


class _RecordedDice:
    """Gives the record's rolls. For one that cannot be, it gives one that will not match."""

    def __init__(self, record: Record) -> None:
        self.rolls = (event.roll for event in record.events if isinstance(event, e.Rolled))

    def roll(self, faces: Sequence[int]) -> int:
        recorded = next(self.rolls, None)
        return recorded if recorded is not None and recorded in faces else faces[0]
