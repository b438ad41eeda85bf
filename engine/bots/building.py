from collections.abc import Callable

from engine.cars import STANDARD, Car
from engine.rules import RuleSet


def share_out(rules: RuleSet, cost: Callable[[Car, str], float]) -> Car:
    """C2: build a car from one point in each part, adding each next where `cost` is least."""
    if not rules.built_cars:
        return STANDARD
    car = Car(*[1] * len(Car._fields))
    most = dict.fromkeys(Car._fields, rules.most_other_points) | {"tyres": rules.most_tyre_points}
    for _point in range(rules.car_points - sum(car)):
        if open_ := [part for part in Car._fields if getattr(car, part) < most[part]]:
            part = min(open_, key=lambda each: cost(car, each))
            car = car._replace(**{part: getattr(car, part) + 1})
    return car
