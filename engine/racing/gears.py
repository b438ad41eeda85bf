"""G2 and G3: the gears that a driver may take, and what each costs."""

from typing import NamedTuple

from engine.boards.board import Lane
from engine.dice import GEAR_DICE
from engine.racing.setup import IllegalDecision
from engine.racing.state import CarState
from engine.rules import RuleSet
from engine.words import gettext_noop as _

# P6
_TOP_GEAR_FROM_BOX = 4
_MOST_DROPPED = 4


class GearOption(NamedTuple):
    gear: int
    gearbox: int = 0
    brakes: int = 0
    engine: int = 0


def gear_options(car: CarState, rules: RuleSet, *, free: bool = False) -> list[GearOption]:
    options = (_priced(car, gear, free) for gear in GEAR_DICE)
    return [option for option in options if not _objection(car, option, rules)]


def objection_to(car: CarState, gear: int, rules: RuleSet) -> IllegalDecision:
    clause, template = _objection(car, _priced(car, gear, False), rules) or _NO_SUCH_GEAR
    return IllegalDecision(clause, template, gear=gear, now=car.gear)


_NO_SUCH_GEAR = "G1", _("the gears are 1 to 6.")


def _priced(car: CarState, gear: int, free: bool) -> GearOption:
    """E6: a turn that begins in the pits drops for nothing."""
    dropped = 0 if free or not car.cell.on_track else car.gear - gear
    return GearOption(gear, int(dropped >= 2), int(dropped >= 3), int(dropped >= 4))


def _objection(car: CarState, option: GearOption, rules: RuleSet) -> tuple[str, str] | None:
    gear, points = option.gear, car.points
    if gear not in GEAR_DICE:
        return _NO_SUCH_GEAR
    if car.cell.lane is Lane.BOX:
        return (
            ("P6", _("a car leaves its box in 4th at most.")) if gear > _TOP_GEAR_FROM_BOX else None
        )
    if gear > (1 if car.restarts else car.gear + 1):
        return "G2", _("gear %(gear)s is more than one up from %(now)s.")
    if car.gear - gear > min(rules.most_gears_dropped, _MOST_DROPPED):
        return "G3", _("from gear %(now)s to %(gear)s is too far to drop.")
    if (
        option.gearbox > points.gearbox
        or option.brakes > points.brakes
        or option.engine >= points.engine
    ):
        return "G3", _("the car cannot pay for dropping from gear %(now)s to %(gear)s.")
    return None
