"""The black die. Nothing here rolls it: every roll is passed in."""

from engine.words import Refusal
from engine.words import gettext_noop as _

D20 = range(1, 21)


def checked_d20(roll: int) -> int:
    if roll not in D20:
        raise Refusal("not_a_d20", _("a d20 shows 1 to 20, not %(roll)s."), roll=roll)
    return roll
