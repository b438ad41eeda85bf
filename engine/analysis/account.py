"""One driver's account. Each change in the turns that they can expect is put down to one part."""

from collections.abc import Mapping
from statistics import fmean

from engine.analysis.choices import Choice
from engine.analysis.mistakes import mistake
from engine.analysis.shapes import PARTS, Mistake, Part, Split
from engine.analysis.worth import Worth
from engine.planning.prospects import TimedProspects
from engine.planning.wear_budget import DISASTER
from engine.racing.decisions import Option, ServiceOption
from engine.racing.gears import GearOption
from engine.racing.moves import MoveOption

# In turns. Giving up more than this is no longer care, even if `ace` would do it.
_MOST_CARE = 2
# The tables cannot tell options apart that are closer than this.
_TRIFLE = 0.05


class Account:
    def __init__(self, number: int, expected: float) -> None:
        self.number, self.expected = number, expected
        # The turns begun, those still to come, and those that the winner's flag cut off.
        self.taken, self.ahead, self.cut = 0, expected, 0.0
        self.parts = dict.fromkeys(PARTS, 0.0)
        self.crashed = False
        self.costliest: Mistake | None = None

    def split(self) -> Split:
        return Split(
            self.number,
            self.expected,
            self.taken,
            self.ahead + self.cut,
            crashed=self.crashed,
            costliest=self.costliest,
            **self.parts,
        )

    def spend(self, turns: int) -> None:
        self.taken += turns
        self.ahead -= turns

    def shorten(self, turns: float) -> None:
        """F1: write off the turns that the flag cuts short. Being lapped is not a gain."""
        self.cut += turns
        self.ahead -= turns

    def roll(self, by_face: Mapping[int, float], face: int) -> None:
        """Book a d20: its mean to traffic, and the face that it showed to the dice."""
        self.book("traffic", fmean(by_face.values()))
        self.book("dice", by_face[face])

    def shift(self, worth: Worth, option: GearOption, choice: Choice | None) -> None:
        """Book a gear. With no choice, the car has to roll in 1st."""
        options = choice.due.options if choice else [option]
        best = worth.best_gear([each for each in options if isinstance(each, GearOption)])
        best = min(best, option, key=worth.gear)
        self.book(_cause_of_drift(worth), worth.gear(best))
        if choice:
            self._judge(worth, choice, best)

    def decide(self, worth: Worth, choice: Choice) -> None:
        """Book a move, a slipstream or a stop."""
        staying = self.ahead

        def order(option: Option) -> tuple[bool, float]:
            is_out = isinstance(option, MoveOption) and bool(option.out)
            return is_out, _turns(worth, option, staying)

        self._judge(worth, choice, min(choice.due.options, key=order))
        if isinstance(move := choice.chosen, MoveOption):
            self.crashed = bool(move.out)
            if worth.qualifying and not move.out:
                self.spend(move.overshot * worth.ahead.grip.factor)

    def book(self, part: Part, ahead: float) -> None:
        self.parts[part] += ahead - self.ahead
        self.ahead = ahead

    def _judge(self, worth: Worth, choice: Choice, best: Option) -> None:
        options = choice.chosen, best if choice.careful is None else choice.careful, best
        chosen, careful, least = (_turns(worth, option, self.ahead) for option in options)
        better, fair = best, least
        if choice.careful is not None and careful - least <= _MOST_CARE:
            better, fair = choice.careful, max(careful, least)
        fair = min(fair, chosen)
        self.book("traffic", fair)
        self.book("decisions", chosen)
        if chosen - fair > (self.costliest.cost if self.costliest else _TRIFLE):
            self.costliest = mistake(worth, choice, better, chosen - fair)


def _turns(worth: Worth, option: Option, staying: float) -> float:
    if isinstance(option, GearOption):
        return worth.gear(option)
    if isinstance(option, MoveOption):
        return worth.move(option)
    return worth.service(option) if isinstance(option, ServiceOption) else staying


def _cause_of_drift(worth: Worth) -> Part:
    """Return the part to blame for a change in the expected turns between two moves."""
    # A lap's table only guesses at a place where it may crash, and only a choice leads there.
    ahead = worth.ahead
    at_risk = isinstance(ahead, TimedProspects) and ahead.now() > ahead.plan.crash - DISASTER
    return "decisions" if at_risk else "traffic"
