"""What an analysis finds. Every figure is in turns, and a positive one is turns lost."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

Part = Literal["dice", "decisions", "traffic"]
PARTS: tuple[Part, ...] = ("dice", "decisions", "traffic")


@dataclass(frozen=True, slots=True)
class Way:
    """One option of a decision."""

    gear: int
    # For a gear, that of its highest roll.
    path: tuple[str, ...] = ()
    # Where it ends: for a gear, the best end for each roll. `crashes` are those that put it out.
    ends: tuple[str, ...] = ()
    crashes: tuple[str, ...] = ()
    # The chance that it puts the car out at once.
    risk: float = 0
    brakes: int = 0
    overshot: int = 0
    enters_pits: bool = False
    # In the box.
    tyres: str = ""
    repairs: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Mistake:
    kind: Literal["gear", "move", "slipstream", "service"]
    turn: int
    cell: str
    cost: float
    chosen: Way
    better: Way
    # The cells of the other cars.
    cars: tuple[str, ...]
    debris: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Split:
    """One car's turns, where `expected + dice + decisions + traffic == taken + unrun`."""

    car: int
    expected: float
    # In qualifying, with the penalties.
    taken: int
    # For a car that was lapped or went out, what it still had before it, with a crash's price.
    unrun: float
    dice: float
    decisions: float
    traffic: float
    crashed: bool
    costliest: Mistake | None

    @property
    def over(self) -> float:
        return self.taken + self.unrun - self.expected

    def rounded(self, places: int) -> "Split":
        """Round the figures so that they still add up. The part moved the most gives way."""
        scale = 10**places
        expected, unrun = round(self.expected * scale), round(self.unrun * scale)
        exact = {part: getattr(self, part) * scale for part in PARTS}
        parts = {part: round(turns) for part, turns in exact.items()}
        # A driver who lost nothing to a part is not shown losing a crumb to it.
        loose = [part for part in PARTS if parts[part]] or ["dice"]
        while short := self.taken * scale + unrun - expected - sum(parts.values()):
            step = 1 if short > 0 else -1
            _error, part = max((step * (exact[part] - parts[part]), part) for part in loose)
            parts[part] += step
        dice, decisions, traffic = (parts[part] / scale for part in PARTS)
        split = replace(self, dice=dice, decisions=decisions, traffic=traffic)
        return replace(split, expected=expected / scale, unrun=unrun / scale)


def read_split(document: Mapping[str, Any]) -> Split:
    """Rebuild a split from what `dataclasses.asdict` gave, once it has been through JSON."""
    if worst := document["costliest"]:
        ways: dict[str, Any] = {
            name: Way(**_with_tuples(worst[name])) for name in ("chosen", "better")
        }
        worst = Mistake(**_with_tuples(worst) | ways)
    return Split(**{**document, "costliest": worst})


def _with_tuples(document: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: tuple(each) if isinstance(each, list) else each for name, each in document.items()
    }
