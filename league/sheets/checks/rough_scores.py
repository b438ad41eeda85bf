"""Scores a reading roughly, which is enough to tell it from another."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction

from league.names import name_key
from league.scoring.points import Points
from league.scoring.rows import Kind
from league.scoring.rules import Rules, Scale
from league.sheets.cells.figures import Mark
from league.sheets.roles.readings import ADJUSTMENTS, RaceColumns, Reading, signed
from league.sheets.tables.columns import filled_down
from league.sheets.vocabulary import Role

# Clubs print thirds to two decimals.
ROUNDING = Fraction(5, 1000)


def paid(scale: Scale, place: Points | None) -> Points:
    return scale[place - 1] if isinstance(place, int) and 0 < place <= len(scale) else 0


def lines_by_driver(reading: Reading) -> list[list[int]]:
    """Return each driver's lines. One who changed teams has two."""
    lines = defaultdict(list)
    names = reading.having(Role.FIRST_NAME, Role.DRIVER) or reading.having(Role.TEAM)
    for line, name in enumerate(zip(*(filled_down(c.cells) for c in names), strict=True)):
        lines[tuple(map(name_key, name))].append(line)
    return list(lines.values())


def rough_scores(reading: Reading, rules: Rules) -> Iterator[Points]:
    """Yield what each driver scores, roughly: enough to tell readings apart."""
    races = list(filter(None, (_scorer(reading, race, rules) for race in reading.races())))
    extras = [(column.numbers, reading.roles[column]) for column in reading.having(*ADJUSTMENTS)]
    best = rules.best_results if isinstance(rules.best_results, int) else len(races)
    dropped = max(min(rules.drop_worst, len(races) - 1), len(races) - best, 0)
    for lines in lines_by_driver(reading):
        scores = sorted(sum(map(score, lines)) for score in races)
        adjusted = sum(signed(numbers[n] or 0, role) for numbers, role in extras for n in lines)
        yield sum(scores[dropped:]) + adjusted


def _scorer(reading: Reading, race: RaceColumns, rules: Rules) -> Callable[[int], Points] | None:
    """Return what gives a line's points in a race, or None if nobody scored in it."""
    if reading.by_points(race):
        column = race[Role.POINTS] or race.main
        return (lambda line: column.numbers[line] or 0) if column.scored else None
    scale = rules.points if race.kind is Kind.RACE else rules.sprint_points

    def score(line: int) -> Points:
        marks = race.main.figures[line].marks
        return (
            paid(scale, race.main.numbers[line])
            + rules.pole_points * (Mark.POLE in marks)
            + rules.fastest_lap_points * (Mark.FASTEST_LAP in marks)
        )

    return score if scale and race.main.scored else None


def written_totals(reading: Reading) -> list[set[Points]]:
    """Return what each driver's total may be: two lines may each have it, or each a part."""
    column = reading.having(Role.TOTAL)[0]
    written = [
        [n for n in (column.figures[line].number for line in lines) if n is not None]
        for lines in lines_by_driver(reading)
    ]
    return [{own[0], sum(own)} if own else set() for own in written]
