"""The names by which an answer picks one of the engine's options. Plain Python."""

from engine.racing.decisions import Due, Option, ServiceOption
from engine.racing.gears import GearOption
from engine.racing.moves import MoveOption
from engine.rules import RuleSet
from engine.tyres import Tyres


def name_of(option: Option) -> str:
    """Name an option: `4`, `c1.M2`, `soft+body`, or with brakes and overshoot, `c1.M2:1:0`."""
    match option:
        case GearOption():
            return str(option.gear)
        case MoveOption() if option.brakes or option.overshot:
            return f"{option.cell}:{option.brakes}:{option.overshot}"
        case MoveOption():
            return option.cell
        case ServiceOption():
            return "+".join((option.tyres, *option.repairs))
    return "stay"


def options_of(due: Due) -> dict[str, Option]:
    return {name_of(option): option for option in due.options}


def tyres_on_offer(rules: RuleSet) -> list[Tyres]:
    return list(Tyres) if rules.tyre_choice else [Tyres.HARD]
