"""What each car of one heat scores, and for whom."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from league.names import name_key
from league.scoring.points import Points, share
from league.scoring.rows import CLASSIFIABLE, STARTED, HeatKey, Kind, Row, Side, Status
from league.scoring.rules import Effect, Rules, Ruling

NO_PLACE = math.inf


class Car(NamedTuple):
    """One car, as it counts for one competitor. A tuple, because a season makes thousands."""

    heat: HeatKey
    row: Row
    points: Points
    # NO_PLACE sorts after every place, which is how each rule wants it.
    place: float

    @property
    def in_race(self) -> bool:
        return self.heat[1] is Kind.RACE


def score_heat(
    rows: Sequence[Row], side: Side, rules: Rules, rulings: Collection[Ruling]
) -> Iterator[tuple[str, Car]]:
    """Each competitor's cars in a heat, by the competitor's name key."""
    heat = number, kind, _table = rows[0].heat
    ineligible = _rows_under(Effect.INELIGIBLE, rows, rulings)
    pointless = _rows_under(Effect.NO_POINTS, rows, rulings) | ineligible
    cars = _cars(rows)
    starters = sum(car[0].status in STARTED for car in cars)
    scale = rules.race_scale(starters) if kind is Kind.RACE else rules.sprint_points
    multiplier = rules.multipliers.get(number, 1)
    pole = share(rules.pole_points, sum(row.pole for row in rows) or 1)
    fastest = share(rules.fastest_lap_points, sum(row.fastest_lap for row in rows) or 1)
    last_for_fastest = rules.fastest_lap_places or NO_PLACE

    def points_for(row: Row, place: float, sharers: int) -> Points:
        if row.given_points is not None:
            return row.given_points
        points: Points = 0
        if place <= len(scale) and (sharers == 1 or rules.shared_drives == "split"):
            points = share(scale[int(place) - 1], sharers)
        if kind is Kind.RACE:
            points += rules.start_points
            if row.pole:
                points += pole
            if row.fastest_lap and place <= last_for_fastest:
                points += fastest
        return points * multiplier

    removed = 0
    for car in cars:
        eligible = [row for row in car if row not in ineligible] if ineligible else car
        place = _place(car[0], removed, rules)
        removed += not eligible
        own: dict[str, Car] = {}
        for row in car:
            if not (name := _competitor(row, side)):
                continue
            row_place = NO_PLACE if ineligible and row in ineligible else place
            scores = row.status in CLASSIFIABLE and not (pointless and row in pointless)
            points = points_for(row, row_place, len(eligible)) if scores else 0
            if mate := own.get(name):
                points, row_place = points + mate.points, min(row_place, mate.place)
            own[name] = Car(heat, row, points, row_place)
        yield from own.items()


def _cars(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows of each car, classified cars first and in order."""
    classified: dict[int, list[Row]] = {}
    others = []
    for row in sorted(rows, key=lambda row: (row.driver, row.team, row.status, row.grid or 0)):
        if row.position is None:
            others.append([row])
        else:
            classified.setdefault(row.position, []).append(row)
    return [classified[position] for position in sorted(classified)] + others


def _place(row: Row, removed_ahead: int, rules: Rules) -> float:
    if row.position is None or (row.status == Status.RETIRED and not rules.retired_score):
        return NO_PLACE
    return row.position - removed_ahead


def _competitor(row: Row, side: Side) -> str:
    if side is Side.TEAM:
        return name_key(row.team)
    return "" if row.reserve else name_key(row.driver)


def _rows_under(effect: Effect, rows: Sequence[Row], rulings: Collection[Ruling]) -> set[Row]:
    return {
        row
        for ruling in rulings
        if ruling.effect is effect and ruling.round in (None, rows[0].round)
        for row in rows
        if name_key(row.name(ruling.side)) == name_key(ruling.name)
    }
