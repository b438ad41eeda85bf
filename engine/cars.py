"""C: a car's points."""

from typing import NamedTuple

from engine.rules import RuleSet
from engine.words import Message
from engine.words import gettext_noop as _

# C3
REPAIR_POINTS = 2
PART_NAMES = {
    "tyres": _("Tyres"),
    "brakes": _("Brakes"),
    "gearbox": _("Gearbox"),
    "body": _("Body"),
    "engine": _("Engine"),
    "handling": _("Handling"),
}


class Car(NamedTuple):
    """C1: the points in each part of a car. The defaults are the standard car."""

    tyres: int = 6
    brakes: int = 3
    gearbox: int = 3
    body: int = 3
    engine: int = 3
    handling: int = 2


STANDARD = Car()


def car_faults(car: Car, rules: RuleSet) -> list[Message]:
    """Return everything about the car that C1 and C2 do not allow."""
    if not rules.built_cars:
        template = _("this season races the standard car: %(points)s.")
        standard = Message("not_standard", template, points=", ".join(map(str, STANDARD)))
        return [] if car == STANDARD else [standard]
    faults = []
    if sum(car) != rules.car_points:
        template = _("the car has %(has)s points, and must have %(points)s.")
        faults.append(Message("car_points", template, has=sum(car), points=rules.car_points))
    for part, points in car._asdict().items():
        most = rules.most_tyre_points if part == "tyres" else rules.most_other_points
        if not 1 <= points <= most:
            template = _("%(has)s is outside 1 to %(most)s.")
            fault = Message("part_points", template, has=points, most=most)
            faults.append(fault.at(Message(part, PART_NAMES[part])))
    return faults
