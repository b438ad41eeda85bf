"""Runs many races with any legal decisions, and checks the engine's invariants in each.

`python -m benchmarks.soak [RACES] [BOARD...]` takes the shipped circuits and any more boards.
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from engine import load_board
from tests.engine.any_race import any_race, check

SHIPPED = sorted((Path(__file__).parent.parent / "fixtures" / "circuits").glob("*.board"))


def soak(path: Path, races: int) -> Counter[str]:
    board, seen = load_board(path.read_text("utf-8")), Counter[str]()
    for number in range(races):
        race = any_race(board, f"{path.stem}:{number}")
        try:
            check(race)
        except AssertionError as error:
            raise AssertionError(f"{path.stem}:{number}: {error}") from error
        seen.update(("races", race.setup.rules.name, race.setup.weather.value))
        seen.update(type(event).__name__ for event in race.events)
    return seen


def main() -> None:
    races, boards = int(sys.argv[1]) if sys.argv[1:] else 5000, [*SHIPPED, *map(Path, sys.argv[2:])]
    began, each = time.perf_counter(), -(-races // len(boards))
    with ProcessPoolExecutor() as pool:
        seen = sum(pool.map(soak, boards, [each] * len(boards)), Counter[str]())
    print(f"No fault on {len(boards)} boards, in {time.perf_counter() - began:.0f} s.")
    for name, count in seen.most_common():
        print(f"{count:>10,}  {name}")


if __name__ == "__main__":
    main()
