"""What `verify` says of a race on the web: its dice, and who stood in for its players."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from engine.racing.events import CarEvent, TurnBegan
from engine.records.fairness import RACE, recompute
from engine.records.record import Record
from engine.records.start import judge_start
from league.names import tidy
from league.words import Refusal
from league.words import gettext_noop as _

Facts = dict[str, Any]
_STAND_INS = {
    "bot": "a bot that had the car",
    "clock": "a bot, when time ran out",
    "orders": "standing orders",
}


def read_hash(typed: str) -> str:
    """Check and normalise a hash, which may have been copied in two lines, or in capitals."""
    noted = "".join(typed.split()).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", noted):
        template = _("--hash takes the 64 digits and letters from a to f that the race published.")
        raise Refusal("bad_hash", template)
    return noted


def check_hash(record: Record, noted: str) -> None:
    if not record.fair_dice:
        raise Refusal("no_hash", _("the record has no hash to compare. Only web races have one."))
    if record.fair_dice.hash != noted:
        template = _("the record's hash is %(found)s, which is not the one that you noted.")
        raise Refusal("other_hash", template, found=tidy(record.fair_dice.hash[:64]))


def dice_facts(record: Record, *, compared: bool) -> Facts | None:
    """Return a verified record's hash, words and counts of rolls, if it has fair dice."""
    if not (fair := record.fair_dice):
        return None
    streams = Counter(roll.stream for roll in recompute(fair, record.events))
    return {
        "hash": fair.hash,
        "hash_compared": compared,
        "words": list(fair.words),
        "rolls": streams.total(),
        "race_rolls": streams[RACE],
    }


def start_facts(record: Record) -> Facts | None:
    return verdict._asdict() if (verdict := judge_start(record)) else None


def start_in_words(start: Facts | None) -> Iterator[str]:
    if not start:
        yield "The record does not show how its grid and its weather came about."
        return
    if start["laps"]:
        yield f"Qualifying laps, all legal: {start['laps']}."
    for subject in ("grid", "weather"):
        if start[subject]:
            yield f"The {subject} is the one that the dice gave."
        elif start[subject] is not None:
            yield f"The {subject} is NOT the one that the dice gave. Ask the commissioner why."
        else:
            yield f"The {subject} was not rolled in this race."


def stand_ins(record: Record) -> list[Facts]:
    """List the turns, from 1, that each kind of stand-in had a hand in for each car."""
    turns: Counter[int] = Counter()
    found: dict[tuple[int, str], set[int]] = {}
    for number, event in enumerate(record.events, start=1):
        if isinstance(event, TurnBegan):
            turns[event.car] += 1
        if isinstance(event, CarEvent) and (by := record.stand_ins.get(number)):
            found.setdefault((event.car, by), set()).add(turns[event.car])
    return [
        {"driver": tidy(record.setup.entrants[car].name), "by": by, "turns": sorted(played)}
        for (car, by), played in sorted(found.items())
    ]


def in_words(dice: Facts, played: Sequence[Facts]) -> Iterator[str]:
    yield f"The secret matches the hash {dice['hash']}."
    if dice["hash_compared"]:
        yield "That is the hash that you noted."
    else:
        yield "Add --hash to compare that with the hash that you noted before the start."
    words = ", ".join(json.dumps(tidy(word), ensure_ascii=False) for word in dice["words"])
    yield f"The players' words: {words or 'none'}."
    yield (
        f"All {dice['rolls']} rolls come from the secret and the words: {dice['race_rolls']} in "
        f"the race, and {dice['rolls'] - dice['race_rolls']} for weather, qualifying and the grid."
    )
    for each in played:
        noun = "turn" if len(each["turns"]) == 1 else "turns"
        yield f"{each['driver']}: {noun} {_spans(each['turns'])} by {_STAND_INS[each['by']]}."
    if not played:
        yield "No turn was played by a stand-in."


def _spans(numbers: Sequence[int]) -> str:
    """Write ascending numbers as ranges, such as `2, 5-7`."""
    runs = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _index, number in run] for _offset, run in runs)
    return ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
