"""Finds the rounds that have both a column of places and one of points."""

from collections.abc import Iterator, Mapping, Sequence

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
    unpaid = _unpaid(across)
    for points in across.guesses.having(Role.POINTS):
        name = points.heading.race
        is_its = (
            c
            for (c,) in _places_for(across, [points], unpaid)
            if not name or c.heading.race == name
        )
        if places := next(is_its, None):
            across.give_round(places, Role.PLACE)


def by_values(across: Across) -> None:
    """Find the columns whose figures follow from the places beside them."""
    free = [column for column in across.guesses.written if column.holds_figures]
    # With no other total, a last "Pts" is the season's, even after one round.
    has_total = any(column.meaning is Role.TOTAL for column in free)
    singles = [[c] for c in free if not c.meaning or (c.meaning is Role.POINTS and has_total)]
    unpaid = _unpaid(across)
    for points in (*across.families(), *singles):
        if any(column in across.guesses.made for column in points):
            continue
        for places in _places_for(across, points, unpaid):
            if _are_paid(across, places, points):
                for column in places:
                    across.give_round(column, Role.PLACE)
                across.guesses.give_each(points, Role.POINTS)
                break


def _are_paid(across: Across, places: Sequence[Column], points: Sequence[Column]) -> bool:
    is_repeated = points[0].heading.family or not points[0].text
    # Two races may by chance end in opposite orders, but not round after round.
    are_places = all(map(across.is_places, points))
    if are_places and not (points[0].meaning or points[2:]):
        return False
    if not all(map(across.is_places, filter(scored, places))) or not (
        paid := paid_by_place(places, points)
    ):
        return False
    lines = (
        pair
        for a, b in zip(places, points, strict=True)
        for pair in zip(a.cells, b.numbers, strict=True)
    )
    if any(own and not place for place, own in lines):
        return False
    if are_places:
        return across.table.is_left(places[0], points[0])
    is_unnamed = not points[0].heading.names_a_round or points[0].text == places[0].text
    return bool(is_repeated or points[0].meaning) or (
        is_unnamed and bool(paid[2:]) and is_on_a_scale(paid)
    )


def _unpaid(across: Across) -> dict[Column, tuple[str, ...]]:
    """Return the columns that may hold places, each with the name of its race."""
    return {c: c.heading.race for c in (*across.unknown, *across.guesses.having(Role.PLACE))}


def _places_for(
    across: Across, points: Sequence[Column], unpaid: Mapping[Column, tuple[str, ...]]
) -> Iterator[list[Column]]:
    """Yield the places that these could be paid for: their namesakes, or those beside them."""
    columns, own = across.table.columns, set(points)

    def is_open(column: Column) -> bool:
        is_free = across.guesses.role(column) in (None, Role.PLACE, Role.SPRINT)
        return column in unpaid and column not in own and is_free

    def namesake(column: Column) -> Column:
        named = (
            c for c, name in unpaid.items() if name == column.heading.race != () and is_open(c)
        )
        return next(named, column)

    at = [across.table.indexes[column] for column in points]
    sides = ([columns[(index + step) % len(columns)] for index in at] for step in (-1, 1))
    return (each for each in (list(map(namesake, points)), *sides) if all(map(is_open, each)))
