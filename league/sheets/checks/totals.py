"""Holds the possible readings against the sheet's own totals."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, islice, product

from league.scoring.rules import Rules
from league.sheets.checks.other_scales import solved_scale
from league.sheets.checks.rough_scores import ROUNDING, rough_scores, written_totals
from league.sheets.roles.guesses import Doubt, Guesses
from league.sheets.roles.likeness import USUAL_SCALES, Cells
from league.sheets.roles.readings import ADJUSTMENTS, Reading
from league.sheets.tables.columns import Column
from league.sheets.vocabulary import Role

# A slip in a few of the club's totals should not hide a reading that fits the rest.
_ENOUGH = 0.74
# Bounds the search: the readings tried, times the table's cells.
_EFFORT = 100_000
_MOST_DROPPED = 3
# A reading that misses so many more totals than it gives is not worked out to the end.
_HOPELESS = 12


def by_totals(guesses: Mapping[Cells, Guesses[Role]], rules: Rules) -> Reading | None:
    """Return the reading that makes the most totals come out, with the fewest second thoughts."""
    best, best_rank = None, (_ENOUGH, False, 0)
    for cells, own in guesses.items():
        most = max(3, _EFFORT // (own.table.height * len(own.table.columns) + 1))
        for changes, reading in islice(_readings(own, cells), most):
            for each in _scorings(reading, rules, is_likeliest=not changes):
                rank = _agreement(reading, each), each is rules, -changes
                if rank > best_rank:
                    best, best_rank = replace(reading, rules=each, is_proved=rank[0] == 1), rank
                if best_rank[:2] == (1, True):
                    return best
    return best


def _readings(guesses: Guesses[Role], cells: Cells) -> Iterator[tuple[int, Reading]]:
    """Yield the likeliest reading, and then those with one, two or three other roles."""
    first = Reading.likeliest(guesses, cells)
    open_: defaultdict[object, list[Column]] = defaultdict(list)
    for column, guess in sorted(guesses.made.items(), key=lambda pair: pair[1].doubt is Doubt.NONE):
        # Among a few totals, some second thought will fit by chance.
        is_open = guess.doubt is Doubt.SOME or column.meaning or guesses.table.height > 3
        if is_open and guess.roles[1:] and guess.doubt is not Doubt.ALWAYS and column.scored:
            is_alike = column.heading.family or not column.text
            open_[(column.heading.family, guess) if is_alike else column].append(column)
    doubtful = sum(guesses.made[own[0]].doubt is Doubt.SOME for own in open_.values())
    for changes in range(min(doubtful + 2, 3) + 1):
        for chosen in combinations(open_.values(), changes):
            for roles in product(*(guesses.made[own[0]].roles[1:] for own in chosen)):
                other = {c: role for own, role in zip(chosen, roles, strict=True) for c in own}
                yield changes, replace(first, roles={**first.roles, **other})


def _scorings(reading: Reading, rules: Rules, *, is_likeliest: bool) -> Iterator[Rules]:
    """Yield the season's rules, and then the others that clubs often have."""
    totals, races = reading.having(Role.TOTAL), reading.races()
    # One round may by chance be the same as another.
    if len(totals) != 1 or not (
        races[1:] or (races and (totals[0].meaning or reading.having(*ADJUSTMENTS)))
    ):
        return
    yield rules
    scales = [rules.points]
    if not all(map(reading.by_points, races)):
        scales += filter(None, [*USUAL_SCALES, solved_scale(reading) if is_likeliest else None])
    # Dropping the worst would explain away any column of small figures.
    drops = range(min(_MOST_DROPPED, len(races) - 1) + 1 if is_likeliest else 1)
    for scale, dropped in product(dict.fromkeys(scales), drops):
        yield Rules(scale, sprint_points=rules.sprint_points, drop_worst=dropped)


def _agreement(reading: Reading, rules: Rules) -> float:
    """Return the share of the club's totals that come out. Two zeros prove nothing."""
    written = written_totals(reading)
    listed = [max(totals) for totals in written if any(totals)]
    # Where the lowest total leads, the club adds up places, which are no points.
    if reading.cells is Cells.POINTS and listed == sorted(listed) and len(set(listed)) > 2:
        return 0
    right = wrong = 0
    for own, totals in zip(rough_scores(reading, rules), written, strict=True):
        if any(-ROUNDING <= own - each <= ROUNDING for each in totals):
            right += bool(own or any(totals))
        elif totals:
            wrong += 1
        if wrong > min((1 - _ENOUGH) * len(written), _HOPELESS + right):
            return 0
    return right / (right + wrong or 1)
