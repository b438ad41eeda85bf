"""Holds the possible readings against the sheet's own totals, order and scale."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice, product

from league.names import name_key
from league.scoring.points import Points
from league.scoring.rows import Kind
from league.scoring.rules import Rules, Scale
from league.sheets.cells.figures import Mark
from league.sheets.roles.guesses import Doubt, Guesses
from league.sheets.roles.likeness import USUAL_SCALES, Cells, is_on_a_scale, is_places, scored
from league.sheets.roles.readings import ADJUSTMENTS, Race, Reading, signed
from league.sheets.tables.columns import Column, filled_down
from league.sheets.vocabulary import Role

# A slip in a few of the club's totals should not hide a reading that fits the rest.
_ENOUGH = 0.74
# Bounds the search, in cells added up.
_EFFORT = 2_000_000
_MOST_DROPPED = 3
# Clubs print thirds to two decimals.
_ROUNDING = 0.006


def by_totals(guesses: Mapping[Cells, Guesses[Role]], rules: Rules) -> Reading | None:
    """Return the reading that makes the most totals come out, with the fewest second thoughts."""
    best, best_rank = None, (_ENOUGH, False, 0)
    for cells, own in guesses.items():
        size = own.table.height * len(own.table.columns)
        for changes, reading in islice(_readings(own, cells), max(3, _EFFORT // (size * 20 + 1))):
            for each in _scorings(reading, rules, solve=not changes):
                rank = _agreement(reading, each), each is rules, -changes
                if rank > best_rank:
                    best, best_rank = replace(reading, rules=each), rank
            if best_rank[:2] == (1, True):
                break
    return best


def cells_by_values(guesses: Mapping[Cells, Guesses[Role]], rules: Rules) -> Cells | None:
    """Return what the cells of a table with no totals must be, if only one of the two can."""
    reading = Reading.likeliest(guesses[Cells.PLACES], Cells.PLACES)
    races = reading.races()
    if any(race[Role.PLACE] and race[Role.POINTS] for race in races):
        return Cells.PLACES if pays_as_written(races, rules) else None
    columns = [race.main for race in Reading.likeliest(guesses[Cells.POINTS], Cells.POINTS).races()]
    columns = [column for column in columns if scored(column)]
    marks = {mark for column in columns for each in column.figures for mark in each.marks}
    lines = guesses[Cells.PLACES].table.groups(*reading.having(Role.TABLE))
    placed = [column for column in columns if is_places(column, lines)]
    scales = (rules.points, *USUAL_SCALES)
    on_scale = sum(is_on_a_scale(scored(column, lines[0]), scales) for column in columns)
    has_parts = any(not isinstance(n, int) for column in columns for n in scored(column))
    if Mark.UNIT in marks or has_parts or (not placed and 2 * on_scale > len(columns)):
        return Cells.POINTS
    if Mark.ORDINAL in marks or not columns:
        return Cells.PLACES
    if 2 * len(placed) > len(columns) and reading.first(Role.RANK) and len(lines[0]) > 2:
        as_points = Reading.likeliest(guesses[Cells.POINTS], Cells.POINTS)
        if _is_in_order(reading, rules) and not _is_in_order(as_points, rules):
            return Cells.PLACES
    return None


def _places_and_points(races: Sequence[Race]) -> Counter[tuple[Points, Points]]:
    return Counter(
        (place, own or 0)
        for race in races
        if (places := race[Role.PLACE]) and (points := race[Role.POINTS]) and race.kind is Kind.RACE
        for place, own in zip(places.numbers, points.numbers, strict=True)
        if place
    )


def pays_as_written(races: Sequence[Race], rules: Rules) -> bool:
    """Say whether all the points that stand beside places are what the rules' scale pays."""
    return all(own == _paid(rules.points, place) for place, own in _places_and_points(races))


def scale_paid(races: Sequence[Race], rules: Rules) -> Scale | None:
    """Return the scale shown by the points beside the places, if it is not that of the rules."""
    seen = _places_and_points(races)
    # Of two that are as usual, the one that the rules pay.
    rising = sorted(seen, key=lambda pair: (seen[pair], pair[1] == _paid(rules.points, pair[0])))
    paid = dict(rising)
    last = int(max((place for place, own in paid.items() if own), default=0))
    scale = tuple(paid.get(place, 0) for place in range(1, min(last, 100) + 1))
    is_theirs = all(own == _paid(rules.points, place) for place, own in paid.items())
    return None if is_theirs or list(scale) != sorted(scale, reverse=True) else scale


def _readings(guesses: Guesses[Role], cells: Cells) -> Iterator[tuple[int, Reading]]:
    """Yield the likeliest reading, and then those with one, two or three other roles."""
    first = Reading.likeliest(guesses, cells)
    open_: defaultdict[object, list[Column]] = defaultdict(list)
    for column, guess in sorted(guesses.made.items(), key=lambda pair: pair[1].doubt is Doubt.NONE):
        # Among a few totals, some second thought will fit by chance.
        is_open = guess.doubt is Doubt.SOME or column.meaning or guesses.table.height > 3
        if is_open and guess.roles[1:] and guess.doubt is not Doubt.ALWAYS and scored(column):
            is_alike = column.heading.family or not column.text
            open_[(column.heading.family, guess) if is_alike else column].append(column)
    doubtful = sum(guesses.made[own[0]].doubt is Doubt.SOME for own in open_.values())
    for changes in range(min(doubtful + 2, 3) + 1):
        for chosen in combinations(open_.values(), changes):
            for roles in product(*(guesses.made[own[0]].roles[1:] for own in chosen)):
                other = {c: role for own, role in zip(chosen, roles, strict=True) for c in own}
                yield changes, replace(first, roles={**first.roles, **other})


def _scorings(reading: Reading, rules: Rules, *, solve: bool) -> Iterator[Rules]:
    """Yield the season's rules, and then the others that clubs often have."""
    if len(reading.having(Role.TOTAL)) != 1 or not (races := reading.races()):
        return
    # One round may by chance be the same as another.
    if not (races[1:] or reading.having(Role.TOTAL)[0].meaning or reading.having(*ADJUSTMENTS)):
        return
    yield rules
    scales = [rules.points]
    if not all(map(reading.by_points, races)):
        scales += filter(None, [*USUAL_SCALES, _solved_scale(reading) if solve else None])
    for scale in dict.fromkeys(scales):
        for dropped in range(min(_MOST_DROPPED, len(races) - 1) + 1):
            # Dropping the worst would explain away any column of small figures.
            if solve or not dropped:
                yield Rules(scale, sprint_points=rules.sprint_points, drop_worst=dropped)


def _paid(scale: Scale, place: Points | None) -> Points:
    return scale[place - 1] if isinstance(place, int) and 0 < place <= len(scale) else 0


def _by_place(column: Column, scale: Scale, rules: Rules) -> list[Points]:
    paid: dict[Points | None, Points] = dict(enumerate(scale, start=1))
    points = [paid.get(number, 0) for number in column.numbers]
    for mark, bonus in (
        (Mark.POLE, rules.pole_points),
        (Mark.FASTEST_LAP, rules.fastest_lap_points),
    ):
        for line, each in enumerate(column.figures if bonus else ()):
            points[line] += bonus * (mark in each.marks)
    return points


def _drivers(reading: Reading) -> list[list[int]]:
    """Return each driver's lines. One who changed teams has two."""
    lines = defaultdict(list)
    names = reading.having(Role.FIRST_NAME, Role.DRIVER) or reading.having(Role.TEAM)
    for line, name in enumerate(zip(*(filled_down(c.cells) for c in names), strict=True)):
        lines[tuple(map(name_key, name))].append(line)
    return list(lines.values())


def _sums(reading: Reading, rules: Rules) -> list[Points]:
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
        for lines in _drivers(reading)
    ]


def _totals(reading: Reading) -> list[set[Points]]:
    """Return what each driver's total may be: two lines may each have it, or each a part."""
    column = reading.having(Role.TOTAL)[0]
    written = [
        [n for n in (column.figures[line].number for line in lines) if n is not None]
        for lines in _drivers(reading)
    ]
    return [{own[0], sum(own)} if own else set() for own in written]


def _agreement(reading: Reading, rules: Rules) -> float:
    """Return the share of the club's totals that come out."""
    pairs = [
        pair
        for pair in zip(_sums(reading, rules), _totals(reading), strict=True)
        if pair[1] and pair != (0, {0})
    ]
    listed = [max(totals) for _sum, totals in pairs]
    # Where the lowest total leads, the club adds up places, which are no points.
    if not pairs or (
        listed == sorted(listed) and len(set(listed)) > 2 and reading.cells is Cells.POINTS
    ):
        return 0
    return sum(
        any(-_ROUNDING < own - total < _ROUNDING for total in totals) for own, totals in pairs
    ) / len(pairs)


def _is_in_order(reading: Reading, rules: Rules) -> bool:
    rank = reading.first(Role.RANK)
    if rank is None:
        return False
    ranks = [rank.numbers[lines[0]] or 0 for lines in _drivers(reading)]
    sums = [
        own
        for place, own in sorted(
            zip(ranks, _sums(reading, rules), strict=True), key=lambda p: (p[0], -p[1])
        )
        if place
    ]
    return sums == sorted(sums, reverse=True)


def _solved_scale(reading: Reading) -> Scale | None:
    """Return the shortest falling scale that gives every total, where there are totals to spare."""
    if _agreement(reading, Rules(USUAL_SCALES[0])) == 1:
        return None
    import numpy as np  # noqa: PLC0415 - few sheets get this far, and it is slow to load

    places = [race.main.numbers for race in reading.races() if race.kind is Kind.RACE]
    known = [
        (lines, max(own))
        for lines, own in zip(_drivers(reading), _totals(reading), strict=True)
        if own
    ]
    taken = [[each[line] for each in places for line in lines] for lines, _total in known]
    totals = np.array([float(total) for _lines, total in known])
    for length in range(2, min(len(known), 31)):
        counts = np.array([[own.count(place + 1) for place in range(length)] for own in taken])
        solved, _residue, rank, _values = np.linalg.lstsq(counts, totals)
        scale = tuple(round(points) for points in solved)
        falls = list(scale) == sorted(scale, reverse=True) and scale[0] > scale[-1] > 0
        if rank == length and falls and np.allclose(counts @ scale, totals):
            return scale
    return None
