"""Scores a reading roughly, which is enough to tell it from another."""

from collections import defaultdict

from league.names import name_key
from league.scoring.points import Points
from league.scoring.rows import Kind
from league.scoring.rules import Rules, Scale
from league.sheets.cells.figures import Mark
from league.sheets.roles.readings import ADJUSTMENTS, Reading, signed
from league.sheets.tables.columns import Column, filled_down
from league.sheets.vocabulary import Role


def paid(scale: Scale, place: Points | None) -> Points:
    return scale[place - 1] if isinstance(place, int) and 0 < place <= len(scale) else 0


def _by_place(column: Column, scale: Scale, rules: Rules) -> list[Points]:
    by_place: dict[Points | None, Points] = dict(enumerate(scale, start=1))
    points = [by_place.get(number, 0) for number in column.numbers]
    for mark, bonus in (
        (Mark.POLE, rules.pole_points),
        (Mark.FASTEST_LAP, rules.fastest_lap_points),
    ):
        for line, each in enumerate(column.figures if bonus else ()):
            points[line] += bonus * (mark in each.marks)
    return points


def lines_by_driver(reading: Reading) -> list[list[int]]:
    """Return each driver's lines. One who changed teams has two."""
    lines = defaultdict(list)
    names = reading.having(Role.FIRST_NAME, Role.DRIVER) or reading.having(Role.TEAM)
    for line, name in enumerate(zip(*(filled_down(c.cells) for c in names), strict=True)):
        lines[tuple(map(name_key, name))].append(line)
    return list(lines.values())


def rough_scores(reading: Reading, rules: Rules) -> list[Points]:
    """Return what each driver scores, roughly: enough to tell readings apart."""
    rounds: list[list[Points]] = []
    for race in reading.races():
        scale = rules.points if race.kind is Kind.RACE else rules.sprint_points
        if reading.by_points(race):
            rounds.append([n or 0 for n in (race[Role.POINTS] or race.main).numbers])
        else:
            rounds.append(_by_place(race.main, scale, rules))
    rounds = list(filter(any, rounds))
    extras = [
        [signed(n or 0, reading.roles[c]) for n in c.numbers] for c in reading.having(*ADJUSTMENTS)
    ]
    best = rules.best_results if isinstance(rules.best_results, int) else len(rounds)
    dropped = max(min(rules.drop_worst, len(rounds) - 1), len(rounds) - best, 0)
    by_line = list(zip(*rounds, strict=True)) or [()] * len(next(iter(reading.roles)).cells)
    return [
        sum(sorted(map(sum, zip(*(by_line[n] for n in lines), strict=True)))[dropped:])
        + sum(each[n] for each in extras for n in lines)
        for lines in lines_by_driver(reading)
    ]


def written_totals(reading: Reading) -> list[set[Points]]:
    """Return what each driver's total may be: two lines may each have it, or each a part."""
    column = reading.having(Role.TOTAL)[0]
    written = [
        [n for n in (column.figures[line].number for line in lines) if n is not None]
        for lines in lines_by_driver(reading)
    ]
    return [{own[0], sum(own)} if own else set() for own in written]
