"""Finds the scale that a sheet of places was scored on, from its points or its totals."""

from collections import Counter
from collections.abc import Sequence

from league.scoring.points import Points
from league.scoring.rows import Kind
from league.scoring.rules import Rules, Scale
from league.sheets.checks.rough_scores import lines_by_driver, paid, written_totals
from league.sheets.roles.readings import RaceColumns, Reading
from league.sheets.vocabulary import Role

_LONGEST_SCALE = 30


def _places_and_points(races: Sequence[RaceColumns]) -> Counter[tuple[Points, Points]]:
    return Counter(
        (place, own or 0)
        for race in races
        if (places := race[Role.PLACE]) and (points := race[Role.POINTS]) and race.kind is Kind.RACE
        for place, own in zip(places.numbers, points.numbers, strict=True)
        if place
    )


def pays_as_written(races: Sequence[RaceColumns], rules: Rules) -> bool:
    """Say whether all the points that stand beside places are what the rules' scale pays."""
    return all(own == paid(rules.points, place) for place, own in _places_and_points(races))


def scale_paid(races: Sequence[RaceColumns], rules: Rules) -> Scale | None:
    """Return the scale shown by the points beside the places, if it is not that of the rules."""
    seen = _places_and_points(races)
    # Of two that are as usual, the one that the rules pay.
    rising = sorted(seen, key=lambda pair: (seen[pair], pair[1] == paid(rules.points, pair[0])))
    usual = dict(rising)
    last = int(max((place for place, own in usual.items() if own), default=0))
    scale = tuple(usual.get(place, 0) for place in range(1, min(last, 100) + 1))
    is_theirs = all(own == paid(rules.points, place) for place, own in usual.items())
    return None if is_theirs or list(scale) != sorted(scale, reverse=True) else scale


def solved_scale(reading: Reading) -> Scale | None:
    """Return the shortest falling scale that gives every total, where there are totals to spare."""
    import numpy as np  # noqa: PLC0415 - few sheets get this far, and it is slow to load

    places = [race.main.numbers for race in reading.races() if race.kind is Kind.RACE]
    known = [
        (lines, max(own))
        for lines, own in zip(lines_by_driver(reading), written_totals(reading), strict=True)
        if own
    ]
    taken = [Counter(each[line] for each in places for line in lines) for lines, _total in known]
    totals = np.array([float(total) for _lines, total in known])
    times = np.array([[own[place + 1] for place in range(_LONGEST_SCALE)] for own in taken])
    for length in range(2, min(len(known), _LONGEST_SCALE + 1)):
        counts = times[:, :length]
        solved, _residue, rank, _values = np.linalg.lstsq(counts, totals)
        scale = tuple(round(points) for points in solved)
        falls = list(scale) == sorted(scale, reverse=True) and scale[0] > scale[-1] > 0
        if rank == length and falls and np.allclose(counts @ scale, totals):
            return scale
    return None
