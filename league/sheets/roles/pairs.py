"""Finds the rounds that have both a column of places and one of points."""

from collections.abc import Iterator, Sequence

from league.sheets.roles.across import Across
from league.sheets.roles.likeness import is_on_a_scale, is_running, paid_by_place, scored
from league.sheets.tables.columns import Column
from league.sheets.vocabulary import Role


def by_heading(across: Across) -> None:
    """Judge "Pts" where it comes with each round: the round's points, or those so far."""
    headed = [column for column in across.guesses.written if column.meaning is Role.POINTS]

    def is_of_a_round(column: Column) -> bool:
        heading = column.heading
        # The total may have the same heading, straight after the last round's.
        follows_another = any(each in headed for each in across.table.left_of(column)[-1:])
        repeats = heading.family or sum(each.text == column.text for each in headed) > 1
        return bool(
            heading.sprint or (heading.race and heading.firm) or (repeats and not follows_another)
        )

    own = list(filter(is_of_a_round, headed))
    across.guesses.give_each(own, Role.SUBTOTAL if is_running(own) else Role.POINTS)
    for points in across.guesses.having(Role.POINTS):
        name = points.heading.race
        is_its = (c for (c,) in _places_for(across, [points]) if not name or c.heading.race == name)
        if places := next(is_its, None):
            across.give_round(places, Role.PLACE)


def by_values(across: Across) -> None:
    """Find the columns whose figures follow from the places beside them."""
    free = [column for column in across.guesses.written if column.holds_figures]
    # With no other total, a last "Pts" is the season's, even after one round.
    has_total = any(column.meaning is Role.TOTAL for column in free)
    singles = [[c] for c in free if not c.meaning or (c.meaning is Role.POINTS and has_total)]
    for points in (*across.families(), *singles):
        if any(column in across.guesses.made for column in points):
            continue
        for places in _places_for(across, points):
            if _are_paid(across, places, points):
                for column in places:
                    across.give_round(column, Role.PLACE)
                across.guesses.give_each(points, Role.POINTS)
                break


def _are_paid(across: Across, places: Sequence[Column], points: Sequence[Column]) -> bool:
    paid = paid_by_place(places, points)
    if not paid or not all(across.is_places(column) for column in places if scored(column)):
        return False
    lines = (
        pair
        for a, b in zip(places, points, strict=True)
        for pair in zip(a.cells, b.numbers, strict=True)
    )
    if any(own and not place for place, own in lines):
        return False
    # Two races may by chance end in opposite orders, but not round after round.
    if all(map(across.is_places, points)):
        is_on_the_right = places[0] in across.table.left_of(points[0])
        return is_on_the_right and bool(points[0].meaning or points[2:])
    is_unnamed = not points[0].heading.names_a_round or points[0].text == places[0].text
    is_repeated = points[0].heading.family or not points[0].text
    return bool(is_repeated or points[0].meaning) or (
        is_unnamed and bool(paid[2:]) and is_on_a_scale(paid)
    )


def _places_for(across: Across, points: Sequence[Column]) -> Iterator[list[Column]]:
    """Yield the places that these could be paid for: their namesakes, or those beside them."""
    columns = across.table.written
    open_ = [c for c in (*across.unknown, *across.guesses.having(Role.PLACE)) if c not in points]
    namesakes = [
        next((c for c in open_ if c.heading.race == each.heading.race != ()), each)
        for each in points
    ]
    sides = (
        [columns[(columns.index(c) + step) % len(columns)] for c in points] for step in (-1, 1)
    )
    return (places for places in (namesakes, *sides) if all(each in open_ for each in places))
