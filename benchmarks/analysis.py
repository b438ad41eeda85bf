"""Whether the dice part averages zero, and what each bot loses to decisions."""

import argparse
import math
import time
from collections.abc import Callable
from functools import partial
from statistics import fmean, stdev

from benchmarks.soak import SHIPPED
from engine import Board, QualifyingLap, Race, SeededDice, drive, load_board
from engine.analysis.shapes import PARTS, Split
from engine.analysis.splitting import split_lap, split_race


def lap(bot: str, board: Board, seed: int) -> list[Split]:
    driven = drive(QualifyingLap(board, bot, dice=SeededDice(seed)), [bot])
    return [split_lap(driven.setup, driven.events)]


def race(bot: str, cars: int, board: Board, seed: int) -> list[Split]:
    driven = drive(Race(board, map(str, range(cars)), dice=SeededDice(seed)), [bot])
    return split_race(driven.setup, driven.events)


def measure(
    name: str, run: Callable[[Board, int], list[Split]], boards: list[Board], count: int
) -> None:
    began = time.perf_counter()
    runs = [run(boards[seed % len(boards)], seed) for seed in range(count)]
    cells = []
    for part in PARTS:
        # The cars of one race are not independent, so the interval is over races.
        means = [fmean(getattr(each, part) for each in splits) for splits in runs]
        cells.append(f"{fmean(means):+.2f} ± {1.96 * stdev(means) / math.sqrt(count):.2f}")
    seconds = (time.perf_counter() - began) / count
    print(f"| {name} | {count} | {' | '.join(cells)} | {seconds:.2f} s |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=300, help="alone. A tenth as many in a field")
    count = max(parser.parse_args().races, 2)
    boards = [load_board(path.read_text("utf-8")) for path in SHIPPED]
    print("Turns a car, with 95% intervals. Shipped circuits, standard cars, hard tyres, sun.\n")
    print("| Driven | Runs | Dice | Decisions | Traffic | To drive and analyse one |")
    print("| --- " * 6 + "|")
    for bot in ("ace", "club"):
        measure(f"`{bot}`, a qualifying lap", partial(lap, bot), boards, count)
        measure(f"`{bot}`, three laps alone", partial(race, bot, 1), boards, count)
        measure(f"`{bot}`, ten cars", partial(race, bot, 10), boards, max(count // 10, 2))


if __name__ == "__main__":
    main()
