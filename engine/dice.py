"""The dice, and the sources that a race takes its rolls from."""

import hmac
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Protocol

from engine.words import Refusal
from engine.words import gettext_noop as _

D20 = range(1, 21)
# G1
GEAR_DICE: dict[int, Sequence[int]] = {
    1: (1, 1, 2, 2),
    2: (2, 3, 3, 4, 4, 4),
    3: (4, 5, 6, 6, 7, 7, 8, 8),
    4: range(7, 13),
    5: range(11, 21),
    6: range(21, 31),
}


class Dice(Protocol):
    def roll(self, faces: Sequence[int]) -> int:
        """Return one of the faces."""


class SeededDice:
    """Dice whose nth roll depends on the seed and on n alone, through an HMAC."""

    def __init__(self, seed: str | int) -> None:
        self.seed, self.rolled = str(seed), 0

    def roll(self, faces: Sequence[int]) -> int:
        self.rolled += 1
        signer = _hmac_for(self.seed).copy()
        signer.update(b"%d" % self.rolled)
        return faces[int.from_bytes(signer.digest()) % len(faces)]


@lru_cache(maxsize=16)
def _hmac_for(seed: str) -> hmac.HMAC:
    """Return an HMAC keyed with the seed. Copying it is quicker than keying another."""
    return hmac.new(seed.encode(errors="replace"), digestmod="sha256")


class ScriptedDice:
    """Gives these rolls in turn, such as those of real dice."""

    def __init__(self, rolls: Iterable[int]) -> None:
        self.left = list(rolls)

    def roll(self, faces: Sequence[int]) -> int:
        if not self.left:
            raise Refusal("no_roll", _("a die is to be rolled, but there are no rolls left."))
        if self.left[0] not in faces:
            template = _("this die shows %(least)s to %(most)s, not %(roll)s.")
            raise Refusal("bad_roll", template, least=faces[0], most=faces[-1], roll=self.left[0])
        return self.left.pop(0)


def is_top_roll(gear: int, roll: int) -> bool:
    """D3 and Q7: say whether this is a 20 in 5th, or a 30 in 6th."""
    return gear >= 5 and roll == GEAR_DICE[gear][-1]


def checked_d20(roll: int) -> int:
    if roll not in D20:
        raise Refusal("not_a_d20", _("a d20 shows 1 to 20, not %(roll)s."), roll=roll)
    return roll
