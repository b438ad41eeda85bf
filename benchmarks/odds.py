"""Times the title odds, and scores their forecasts at mid-season: `make benchmarks`.

The forecasts need ../shared/championships. It exits 1 on a missed target.
"""

import statistics
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.season import SCORING, results_file
from league.scoring import Row, read_scoring, score
from league.scoring.rows import Side
from league.scoring.rules import Scoring
from league.sheets.books import open_book
from league.sheets.reading import read_season
from league.sheets.scoring_file import read_scoring_file
from league.titles.odds import title_odds
from league.titles.outlook import look_ahead

CHAMPIONSHIPS = Path(__file__).resolve().parents[2] / "shared" / "championships"
METHODS = ("Odds", "Leader wins", "By points")
Chances = Mapping[str, float]


def rows_of(content: bytes) -> list[Row]:
    sheets = read_season(open_book("results.csv", content, {}), {})
    return [row for sheet in sheets for row in sheet.rows]


def seconds() -> float:
    """Both tables of 20 drivers, with 14 rounds run and 10 left. The median of five runs."""
    rows, scoring, times = rows_of(results_file(14, 20)), read_scoring(SCORING), []
    for seed in range(5):
        start = time.perf_counter()
        odds = title_odds(look_ahead(rows, scoring, range(1, 25)), seed)
        times.append(time.perf_counter() - start)
        assert odds.endings == 20_000
    return statistics.median(times)


def shares(weights: Chances) -> Chances:
    total = sum(weights.values())
    return {name: weight / total if total else 1 / len(weights) for name, weight in weights.items()}


def brier(forecast: Chances, outcome: Chances) -> float:
    names = {*forecast, *outcome}
    return sum((forecast.get(name, 0) - outcome.get(name, 0)) ** 2 for name in names)


def scores(rows: Sequence[Row], scoring: Scoring) -> dict[Side, list[float]]:
    """Each method's Brier score, knowing the first half's results and nothing of the second."""
    last = scoring.as_of_round or max(row.round for row in rows)
    calendar = sorted({row.round for row in rows if row.round <= last})
    if len(calendar) < 2:
        return {}
    half = calendar[len(calendar) // 2 - 1]
    known = replace(scoring, as_of_round=half)
    # A ruling with no round may have come at any time, so the forecast is not told of it.
    known = replace(known, rulings=tuple(each for each in known.rulings if each.round))
    odds = title_odds(look_ahead(rows, known, calendar), seed=1)
    then, final = score(rows, known), score(rows, scoring)
    found = {}
    for side, chances in odds.chances.items():
        outcome = shares({line.name: line.position == 1 for line in final.table(side)})
        leader = shares({line.name: line.position == 1 for line in then.table(side)})
        by_points = shares({line.name: float(max(line.points, 0)) for line in then.table(side)})
        found[side] = [brier(forecast, outcome) for forecast in (chances, leader, by_points)]
    return found


def forecasts() -> bool:
    groups: dict[tuple[Side, str], list[list[float]]] = {}
    for file in sorted(CHAMPIONSHIPS.glob("**/results.csv")):
        scoring = read_scoring_file("scoring.json", file.with_name("scoring.json").read_bytes())
        name = file.parent.name
        group = "Formula 1" if name.isdecimal() else "club examples"
        for side, found in scores(rows_of(file.read_bytes()), scoring).items():
            for label in ("all", group):
                groups.setdefault((side, label), []).append(found)
    print(f"\n{'Brier score at mid-season':28}{'Seasons':>8}", *(f"{m:>12}" for m in METHODS))
    beaten = True
    for (side, label), found in sorted(groups.items()):
        means = [statistics.fmean(column) for column in zip(*found, strict=True)]
        print(f"{f'{side}s, {label}':28}{len(found):8}", *(f"{mean:12.3f}" for mean in means))
        beaten &= label != "all" or means[0] < min(means[1:])
    return beaten


def main() -> int:
    taken = seconds()
    print(f"20,000 endings, 20 drivers, 10 rounds left: {taken:.2f} s (target 1 s)")
    if not CHAMPIONSHIPS.is_dir():
        print("No forecasts were scored: ../shared/championships is not here.")
        return int(taken >= 1)
    return int(not forecasts() or taken >= 1)


if __name__ == "__main__":
    sys.exit(main())
