"""What each car of one heat scores, and for whom."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from league.names import name_key
from league.scoring.points import Points, exact, share
from league.scoring.rows import CLASSIFIABLE, STARTED, HeatKey, Kind, Row, Side, Status
from league.scoring.rules import Effect, Rules, Ruling

NO_PLACE = math.inf
_POSITION = attrgetter("position")


class Car(NamedTuple):
    """One car, as it counts for one competitor. A tuple, because a season makes thousands."""

    heat: HeatKey
    in_race: bool
    row: Row
    points: Points
    # NO_PLACE sorts after every place, which is how each rule wants it.
    place: float


class Heat:
    """A heat's rows, put in order once for both tables."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.key = rows[0].heat
        self.rows = rows
        self._classified = sorted([row for row in rows if row.position], key=_POSITION)
        # Sorted too, so that nothing follows from the order in which the rows came.
        self._others = sorted(
            [row for row in rows if not row.position], key=attrgetter("team", "status")
        )
        self.starters = len(set(map(_POSITION, self._classified))) + sum(
            row.status in STARTED for row in self._others
        )
        self.poles = sum([row.pole for row in rows])
        self.fastest_laps = sum([row.fastest_lap for row in rows])

    def cars(self) -> Iterator[list[Row]]:
        """The rows of each car, from the winner back."""
        for _position, rows in groupby(self._classified, _POSITION):
            yield list(rows)
        for row in self._others:
            yield [row]

    def score(
        self, side: Side, rules: Rules, rulings: Collection[Ruling]
    ) -> Iterator[tuple[str, Car]]:
        """Each competitor's cars, with the competitor's name key."""
        ineligible = self._rows_under(Effect.INELIGIBLE, rulings)
        pointless = self._rows_under(Effect.NO_POINTS, rulings) | ineligible
        tariff, in_race = _Tariff(self, rules), self.key[1] == Kind.RACE
        for_teams = side is Side.TEAM
        removed = 0
        for rows in self.cars():
            sharers = len(set(rows) - ineligible) if ineligible else len(rows)
            place = _place(rows[0], removed, rules)
            removed += not sharers
            own: dict[str, Car] = {}
            for row in rows:
                name = name_key(row.team if for_teams else "" if row.reserve else row.driver)
                scores = row.status in CLASSIFIABLE and not (pointless and row in pointless)
                points = tariff.points(row, place, sharers) if scores else 0
                car = Car(
                    self.key,
                    in_race,
                    row,
                    points,
                    NO_PLACE if ineligible and row in ineligible else place,
                )
                if name:
                    own[name] = _together(own[name], car) if name in own else car
            yield from own.items()

    def _rows_under(self, effect: Effect, rulings: Collection[Ruling]) -> set[Row]:
        return {
            row
            for ruling in rulings
            if ruling.effect is effect and ruling.round in (None, self.key[0])
            for row in self.rows
            if name_key(row.name(ruling.side)) == name_key(ruling.name)
        }


class _Tariff:
    """What the rules pay in one heat."""

    def __init__(self, heat: Heat, rules: Rules) -> None:
        number, kind, _table = heat.key
        in_race = kind == Kind.RACE
        self.scale = rules.race_scale(heat.starters) if in_race else rules.sprint_points
        self.splits = rules.shared_drives == "split"
        self.start = rules.start_points if in_race else 0
        self.pole = share(rules.pole_points, heat.poles or 1) if in_race else 0
        self.fastest_lap = share(rules.fastest_lap_points, heat.fastest_laps or 1) if in_race else 0
        self.last_for_fastest_lap = rules.fastest_lap_places or NO_PLACE
        self.multiplier = rules.multipliers.get(number, 1)

    def points(self, row: Row, place: float, sharers: int) -> Points:
        if row.given_points is not None:
            return row.given_points
        points = self.start
        if place <= len(self.scale) and (sharers == 1 or self.splits):
            points += share(self.scale[int(place) - 1], sharers)
        if row.pole:
            points += self.pole
        if row.fastest_lap and place <= self.last_for_fastest_lap:
            points += self.fastest_lap
        return points if self.multiplier == 1 or not points else exact(points * self.multiplier)


def _place(row: Row, removed_ahead: int, rules: Rules) -> float:
    if row.position is None or (not rules.retired_score and row.status == Status.RETIRED):
        return NO_PLACE
    return row.position - removed_ahead


def _together(one: Car, other: Car) -> Car:
    """Two of a team's drivers in one shared car are one car to the team."""
    row = min(one.row, other.row, key=lambda row: (not row.pole, not row.fastest_lap, row.driver))
    return one._replace(
        row=row, points=one.points + other.points, place=min(one.place, other.place)
    )
