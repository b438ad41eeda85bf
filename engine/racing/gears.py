"""G2 and G3: the gears that a driver may take, and what each costs."""

from functools import lru_cache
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
_ANY_TRACK_LANE = Lane.M
_NO_SUCH_GEAR = "G1", _("the gears are 1 to 6.")
# Whether a point of gearbox, of brakes and of engine may be spent.
_Spare = tuple[bool, bool, bool]


class GearOption(NamedTuple):
    gear: int
    gearbox: int = 0
    brakes: int = 0
    engine: int = 0


def gear_options(car: CarState, rules: RuleSet, *, free: bool = False) -> list[GearOption]:
    return list(_options(*_cache_key(car, rules), free))


def objection_to(car: CarState, gear: int, rules: RuleSet) -> IllegalDecision:
    option = _priced(car.gear, gear, free=not car.cell.on_track)
    clause, template = _objection(option, *_cache_key(car, rules)) or _NO_SUCH_GEAR
    return IllegalDecision(clause, template, gear=gear, now=car.gear)


def _cache_key(car: CarState, rules: RuleSet) -> tuple[int, bool, Lane, _Spare, int]:
    """Return all that the choice of gear depends on. The lanes of the track are alike."""
    lane = _ANY_TRACK_LANE if car.cell.on_track else car.cell.lane
    points = car.points
    spare = points.gearbox > 0, points.brakes > 0, points.engine > 1
    return car.gear, car.restarts, lane, spare, rules.most_gears_dropped


@lru_cache(maxsize=8192)
def _options(
    now: int, restarts: bool, lane: Lane, spare: _Spare, most_dropped: int, free: bool
) -> tuple[GearOption, ...]:
    options = (_priced(now, gear, free=free or lane > Lane.R) for gear in GEAR_DICE)
    return tuple(o for o in options if not _objection(o, now, restarts, lane, spare, most_dropped))


def _priced(now: int, gear: int, *, free: bool) -> GearOption:
    """Return a gear with its cost. E6: a turn that begins in the pits drops for nothing."""
    dropped = 0 if free else now - gear
    return GearOption(gear, int(dropped >= 2), int(dropped >= 3), int(dropped >= 4))


def _objection(
    option: GearOption, now: int, restarts: bool, lane: Lane, spare: _Spare, most_dropped: int
) -> tuple[str, str] | None:
    gear, *costs = option
    if gear not in GEAR_DICE:
        return _NO_SUCH_GEAR
    if lane is Lane.BOX:
        too_high = "P6", _("a car leaves its box in 4th at most.")
        return too_high if gear > _TOP_GEAR_FROM_BOX else None
    if gear > (1 if restarts else now + 1):
        return "G2", _("gear %(gear)s is more than one up from %(now)s.")
    if now - gear > min(most_dropped, _MOST_DROPPED):
        return "G3", _("from gear %(now)s to %(gear)s is too far to drop.")
    if any(cost > has for cost, has in zip(costs, spare, strict=True)):
        return "G3", _("the car cannot pay for dropping from gear %(now)s to %(gear)s.")
    return None
