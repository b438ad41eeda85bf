"""A lap as the marshal's page sends it: every tap so far, so that a resend adds nothing."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any

from engine.dice import D20
from engine.laps import Failure
from engine.words import Refusal
from engine.words import gettext_noop as _
from league import limits

# A kind, and its value or None.
Tap = list[Any]

# The phone's clock, in milliseconds. The server only hands it back, to a page that takes over.
_MOMENT = range(2**53)
_VALUES: dict[str, Container[object]] = {
    **dict.fromkeys(("roll", "overshot", "top_roll", "debris", "finish", "undo"), (None,)),
    "start": _MOMENT,
    # A phone goes on with another's lap. Its random number parts the two phones' lists.
    "take_over": range(2**32),
    "time": range(limits.LAP_TIME + 1),
    "fail": (Failure.CRASH, Failure.PROCEDURE, Failure.ABANDONED),
    # With no value, the server rolls.
    **dict.fromkeys(("engine_die", "debris_die"), (None, *D20)),
}


@dataclass(frozen=True, slots=True)
class TapCounts:
    # False once every tap has been undone.
    begun: bool
    finished: bool
    rolls: int
    overshot: int
    top_rolls: int
    debris_crossed: int
    time: int | None
    failure: Failure | None
    engine_rolls: list[int]
    debris_rolls: list[int]


def checked_taps(value: object) -> list[Tap]:
    if not isinstance(value, list) or len(value) > limits.TAPS or not all(map(_is_tap, value)):
        raise Refusal("bad_taps", _("the taps did not arrive whole. Type the lap in at the desk."))
    return value


def _is_tap(tap: object) -> bool:
    match tap:
        case ["start" | "time" | "take_over" as kind, value]:
            # Asked about anything but a whole number, a range would search itself from the start.
            return type(value) is int and value in _VALUES[kind]
        case [str(kind), value]:
            return not isinstance(value, bool | float) and value in _VALUES.get(kind, ())
    return False


def count_taps(taps: Sequence[Tap], roll_d20: Callable[[str, int], int]) -> TapCounts:
    """Add up the taps. `roll_d20` takes a die's kind and number, and must be deterministic."""
    live: list[Tap] = []
    for tap in taps:
        if tap[0] != "take_over":
            live = live[:-1] if tap[0] == "undo" else [*live, tap]
    counts, latest = Counter(tap[0] for tap in live), {tap[0]: tap[1] for tap in live}

    def dice(kind: str) -> list[int]:
        shown = [tap[1] for tap in live if tap[0] == kind]
        return [face or roll_d20(kind, number) for number, face in enumerate(shown)]

    return TapCounts(
        begun=bool(live),
        finished=bool(counts["finish"] or counts["fail"]),
        rolls=counts["roll"],
        overshot=counts["overshot"],
        top_rolls=counts["top_roll"],
        debris_crossed=counts["debris"],
        time=latest.get("time") or None,
        failure=Failure(latest["fail"]) if counts["fail"] else None,
        engine_rolls=dice("engine_die"),
        debris_rolls=dice("debris_die"),
    )
