"""What a batch's tally says about its circuit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from engine.batches.intervals import FEWEST_RACES, Estimate, share, weighted_score, wilson
from engine.batches.line import Stretch, racing_line
from engine.batches.plans import PLANS, TyrePlan
from engine.batches.tallies import Tally
from engine.boards.board import Board, Section
from engine.dice import GEAR_DICE
from engine.racing.events import Cause

Boxes = tuple[int, ...]
_USUAL_TEAM = 2


@dataclass(frozen=True, slots=True)
class Report:
    """A batch's findings. Stands and plans are valued in places gained over mid-field."""

    board: Board
    cars: int
    tally: Tally

    @property
    def races(self) -> int:
        return self.tally["races"]

    @property
    def wins(self) -> dict[int, Estimate]:
        """The win rate by grid place. Each has one try a race, so its tries are independent."""
        places = range(1, self.cars + 1)
        return {n: wilson(self.tally[f"won {n}"] / self.races, self.races) for n in places}

    @property
    def boxes(self) -> Boxes:
        """The boxes' numbers from the pit entry. Empty if no car had a reason to use one."""
        return tuple(self.board.pit.boxes) if self.board.pit and self.cars > 1 else ()

    def stands(self, size: int = _USUAL_TEAM) -> dict[Boxes, Estimate]:
        """P1: return the value of each stand of `size` boxes, counted from the first box."""
        boxes = self.boxes
        stands = [boxes[first : first + size] for first in range(0, len(boxes) - size + 1, size)]
        return {each: weighted_score(self.tally, "box", self._weights(each)) for each in stands}

    @property
    def exit_over_entry(self) -> Estimate | None:
        """The gain of the exit's half of the boxes over the other. It settles before a stand."""
        if not (half := len(self.boxes) // 2):
            return None
        early = {box: -weight for box, weight in self._weights(self.boxes[:half]).items()}
        return weighted_score(self.tally, "box", self._weights(self.boxes[-half:]) | early)

    @property
    def plans(self) -> dict[TyrePlan, Estimate]:
        """The value of each tyre plan, over the races that started dry."""
        if self.tally["plan races"] < FEWEST_RACES or self.cars == 1:
            return {}
        weight = _per_car(len(PLANS), self.cars)
        return {p: weighted_score(self.tally, "plan", {n: weight}) for n, p in enumerate(PLANS)}

    @property
    def retired(self) -> Estimate:
        return share(self.tally, "out", "all")

    @property
    def outs(self) -> dict[Section, Estimate]:
        """The share of all starters that went out in each section where any did."""
        sections = (each for each in self.board.sections if self.tally[f"out {each.name}"])
        return {each: share(self.tally, "out", each.name) for each in sections}

    @property
    def causes(self) -> dict[str, Estimate]:
        counts = {cause: self.tally[f"cause {cause}"] for cause in get_args(Cause)}
        seen = sorted(filter(counts.get, counts), key=lambda cause: -counts[cause])
        return {cause: share(self.tally, "cause", cause) for cause in seen}

    @property
    def entries(self) -> dict[Section, tuple[int, Estimate]]:
        """The gear in which each corner is most often entered, and how often."""
        reached = (each for each in self.board.corners if self.tally[f"entry {each.name} of"])
        return {corner: self._usual_gear(f"entry {corner.name}") for corner in reached}

    @property
    def line(self) -> list[Stretch]:
        return racing_line(self.board, self.tally)

    def _usual_gear(self, name: str) -> tuple[int, Estimate]:
        gear = max(GEAR_DICE, key=lambda each: self.tally[f"{name} {each}"])
        return gear, share(self.tally, name, str(gear))

    def _weights(self, boxes: Sequence[int]) -> dict[int, float]:
        return dict.fromkeys(boxes, _per_car(len(self.boxes), self.cars) / len(boxes))


def _per_car(things: int, cars: int) -> float:
    """Return the factor from a race's half places for one thing dealt to places for one car."""
    return things / cars / 2
