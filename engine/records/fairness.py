"""Dice that anyone can check: a secret is promised, mixed with the players' words, and revealed."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.dice import D20, GEAR_DICE, SeededDice
from engine.racing import events as e
from engine.records.values import RecordError, build, wrong
from engine.words import gettext_noop as _

# The race's own rolls come straight from the seed.
RACE = ""


@dataclass(frozen=True, slots=True)
class Draw:
    """The rolls of one stream, such as a qualifying lap's. A die is its gear, or 0 for a d20."""

    stream: str
    dice: tuple[int, ...]
    rolls: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class FairDice:
    hash: str
    secret: str
    words: tuple[str, ...]
    # Every roll that is not one of the race's events.
    draws: tuple[Draw, ...] = ()

    @property
    def seed(self) -> str:
        return mix(self.secret, self.words)

    @property
    def keeps_its_promise(self) -> bool:
        return hash_of(self.secret) == self.hash


class CheckedRoll(NamedTuple):
    stream: str
    number: int
    die: int
    recorded: int
    recomputed: int


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def mix(secret: str, words: Sequence[str]) -> str:
    """Return the seed. Each line is ended, so even with no words it is not the public hash."""
    return hash_of("".join(f"{line}\n" for line in (secret, *words)))


def dice_of(seed: str, stream: str = RACE) -> SeededDice:
    return SeededDice(f"{seed}:{stream}" if stream else seed)


def draw_of(stream: str, events: Iterable[e.Event] = (), d20s: Sequence[int] = ()) -> Draw:
    """Return the rolls among these events, and then those d20s."""
    gear, rolled = 0, []
    for event in events:
        if isinstance(event, e.Shifted):
            gear = event.gear
        elif isinstance(event, e.Rolled):
            rolled.append((gear if event.purpose == "gear" else 0, event.roll))
    rolled += [(0, roll) for roll in d20s]
    return Draw(stream, tuple(die for die, _roll in rolled), tuple(roll for _die, roll in rolled))


def recompute(fair: FairDice, events: Iterable[e.Event] = ()) -> Iterator[CheckedRoll]:
    """Yield every roll of the draws and the race, beside what the secret and words give."""
    seed = fair.seed
    for draw in (*fair.draws, draw_of(RACE, events)):
        dice = dice_of(seed, draw.stream)
        for number, (die, roll) in enumerate(zip(draw.dice, draw.rolls, strict=True), start=1):
            yield CheckedRoll(draw.stream, number, die, roll, dice.roll(GEAR_DICE.get(die, D20)))


def check(fair: FairDice, seed: str | None) -> None:
    """Check the secret, the seed and the draws. The race's rolls are judged with its events."""
    if not fair.keeps_its_promise:
        raise RecordError("wrong_secret", _("the secret is not the one whose hash was published."))
    if seed != fair.seed:
        raise RecordError("wrong_seed", _("the seed is not what the secret and the words give."))
    for roll in recompute(fair):
        if roll.recorded != roll.recomputed:
            template = _("%(stream)s, roll %(number)s: the seed gives %(due)s, not %(found)s.")
            facts = {"due": roll.recomputed, "found": roll.recorded}
            raise RecordError(
                "wrong_roll", template, stream=roll.stream[:40], number=roll.number, **facts
            )


def read_fair_dice(document: object) -> FairDice:
    if not isinstance(document, Mapping) or not isinstance(
        listed := document.get("draws", ()), list | tuple
    ):
        raise wrong("fair_dice")
    draws = tuple(build(Draw, each, "fair_dice.draws") for each in listed)
    if any(len(d.dice) != len(d.rolls) or not {*d.dice} <= {0, *GEAR_DICE} for d in draws):
        raise wrong("fair_dice.draws.dice")
    own = {key: value for key, value in document.items() if key != "draws"}
    return replace(build(FairDice, own, "fair_dice"), draws=draws)
