"""A decision beside the better one, in a form that can be stored and drawn."""

import math

from engine.analysis.choices import Choice
from engine.analysis.shapes import Mistake, Way
from engine.analysis.worth import Worth
from engine.racing.decisions import Option, ServiceOption
from engine.racing.gears import GearOption
from engine.racing.moves import MoveOption


def mistake(worth: Worth, choice: Choice, better: Option, cost: float) -> Mistake:
    car, state = worth.car, worth.state
    return Mistake(
        choice.due.kind,
        car.turns,
        car.cell.name,
        cost,
        _way(worth, choice.chosen),
        _way(worth, better),
        tuple(each.cell.name for each in state.racing if each is not car),
        tuple(sorted(cell.name for cell in state.debris)),
    )


def _way(worth: Worth, option: Option) -> Way:
    car = worth.car
    if isinstance(option, GearOption):
        outcomes = list(worth.outcomes(option).values())
        return Way(
            option.gear,
            outcomes[-1].move.path,
            tuple(dict.fromkeys(each.move.cell for each in outcomes if not each.move.out)),
            tuple(dict.fromkeys(each.move.cell for each in outcomes if each.move.out)),
            math.fsum(each.chance for each in outcomes if each.move.out),
        )
    if isinstance(option, MoveOption):
        ends, crashes = ((), (option.cell,)) if option.out else ((option.cell,), ())
        return Way(
            car.gear,
            option.path,
            ends,
            crashes,
            len(crashes),
            option.brakes,
            option.overshot,
            enters_pits=car.cell.on_track and not option.route.cell.on_track,
        )
    if isinstance(option, ServiceOption):
        return Way(car.gear, tyres=option.tyres.value, repairs=option.repairs)
    return Way(car.gear, ends=(car.cell.name,))
