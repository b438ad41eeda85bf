"""Two workers against one: `python -m benchmarks.batches [--races N] [--board FILE]`.

It times the real `simulate --jobs` and real Celery workers, on PostgreSQL and Redis, by the clock
on the wall. It exits 1 on a missed target, or if the split changed any result.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from benchmarks.stack import Stack, join, stack
from league.actors import SYSTEM
from tests.engine.boards import CIRCUITS
from tests.servers import MANAGE, wait_for

TARGET = 1.7
# Its seconds, and what it found.
Run = tuple[float, object]


def from_the_command_line(board: Path, races: int, jobs: int) -> Run:
    """From the command's start to its end, so that starting the processes counts."""
    flags = f"--report --races {races} --jobs {jobs} --seed benchmark --format json".split()
    began = time.perf_counter()
    printed = subprocess.run([*MANAGE, "simulate", board, *flags], capture_output=True, check=True)
    return time.perf_counter() - began, json.loads(printed.stdout) | {"seconds": None}


def over_workers(board: Path, races: int) -> list[Run]:
    with stack(full=True) as site:
        join(site)
        circuit, runs = _circuit(board), []
        for workers in (1, 2):
            _add_worker(site, workers)
            runs.append(_batch(circuit, races))
        return runs


def _circuit(board: Path) -> Any:
    from league.models import Circuit, League

    league = League.objects.create(name="Benchmark", slug="benchmark", simulates=True)
    return Circuit.objects.create(league=league, name="Benchmark", board=board.read_text("utf-8"))


def _add_worker(site: Stack, number: int) -> None:
    from pitboard.celery import app

    site.add(f"worker-{number}", "worker")
    # Workers on one machine answer under one name, so their replies are counted.
    wait_for(lambda: len(app.control.ping(timeout=0.5)) == number, "the worker", seconds=180)


def _batch(circuit: Any, races: int) -> Run:
    """From the commissioner's click to the finished report."""
    from engine import PROUT, load_board
    from races.batches.queries import unfinished_batch
    from races.batches.services import start_batch

    cars, began = min(10, len(load_board(circuit.board).grid)), time.perf_counter()
    batch = start_batch(
        circuit=circuit, races=races, cars=cars, laps=3, rules=PROUT, actor=SYSTEM, seed="benchmark"
    )
    while running := unfinished_batch(circuit):
        if running.failed:
            raise RuntimeError("the batch failed")
        time.sleep(0.25)
    seconds = time.perf_counter() - began
    batch.refresh_from_db()
    return seconds, batch.tally


def compare(name: str, one: Run, two: Run) -> bool:
    gain, same = one[0] / two[0], one[1] == two[1]
    print(
        f"{name}: one {one[0]:.1f} s, two {two[0]:.1f} s, {gain:.2f} times (target {TARGET}),",
        "the same results" if same else "DIFFERENT RESULTS",
    )
    return same and gain >= TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=200)
    parser.add_argument("--board", type=Path, default=CIRCUITS[1])
    options = parser.parse_args()
    board, races = options.board.resolve(), options.races
    print(f"{races} races of three laps on {board.stem}")
    # Leaves every table on the disk, so that the first run does not pay for them.
    warm = [*MANAGE, "simulate", board, "--bot", "ace", "--weather", "rain", "--cars", "1"]
    subprocess.run(warm, stdout=subprocess.DEVNULL, check=True)
    met = [
        compare("simulate --jobs", *(from_the_command_line(board, races, n) for n in (1, 2))),
        compare("Celery workers", *over_workers(board, races)),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
