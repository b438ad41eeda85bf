"""Decides whether cells hold places or points, where no total shows it."""

from collections.abc import Mapping
from itertools import pairwise

from league.scoring.rules import Rules
from league.sheets.cells.figures import Mark
from league.sheets.checks.other_scales import pays_as_written
from league.sheets.checks.rough_scores import lines_by_driver, rough_scores
from league.sheets.roles.guesses import Guesses
from league.sheets.roles.likeness import USUAL_SCALES, Cells, is_on_a_scale, is_places, scored
from league.sheets.roles.readings import Reading
from league.sheets.vocabulary import Role


def cells_by_values(guesses: Mapping[Cells, Guesses[Role]], rules: Rules) -> Cells | None:
    """Return what the cells of a table with no totals must be, if only one of the two can."""
    reading = Reading.likeliest(guesses[Cells.PLACES], Cells.PLACES)
    races = reading.races()
    if any(race[Role.PLACE] and race[Role.POINTS] for race in races):
        return Cells.PLACES if pays_as_written(races, rules) else None
    columns = [race.main for race in Reading.likeliest(guesses[Cells.POINTS], Cells.POINTS).races()]
    columns = [column for column in columns if column.scored]
    marks = {mark for column in columns for each in column.figures for mark in each.marks}
    lines = guesses[Cells.PLACES].table.groups(*reading.having(Role.TABLE))
    placed = [column for column in columns if is_places(column, lines)]
    scales = (rules.points, *USUAL_SCALES)
    on_scale = sum(is_on_a_scale(scored(column, lines[0]), scales) for column in columns)
    has_parts = any(not isinstance(n, int) for column in columns for n in column.scored)
    if Mark.UNIT in marks or has_parts or (not placed and 2 * on_scale > len(columns)):
        return Cells.POINTS
    if Mark.ORDINAL in marks or not columns:
        return Cells.PLACES
    if 2 * len(placed) > len(columns) and reading.first(Role.RANK) and len(lines[0]) > 2:
        as_points = Reading.likeliest(guesses[Cells.POINTS], Cells.POINTS)
        if _is_in_order(reading, rules) and not _is_in_order(as_points, rules):
            return Cells.PLACES
    return None


def _is_in_order(reading: Reading, rules: Rules) -> bool:
    """Say whether the points fall as the sheet's own rank goes down."""
    if not (rank := reading.first(Role.RANK)):
        return False
    ranks = (rank.numbers[lines[0]] for lines in lines_by_driver(reading))
    ranked = sorted(
        (n, -own) for n, own in zip(ranks, rough_scores(reading, rules), strict=True) if n
    )
    return all(above <= below for (_n, above), (_m, below) in pairwise(ranked))
