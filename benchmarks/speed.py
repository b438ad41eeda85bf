"""Moves a second on one core: ten `ace` cars over three laps, by the `simulate` command.

python -m benchmarks.speed [BOARD] [--races N] [--runs N] [--profile]
"""

import argparse
import json
import platform
import pstats
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
MONACO = ROOT.parent / "shared" / "boards" / "monaco.board"
TOP_FUNCTIONS = 25


def moves_a_second(board: str, races: int, seed: int, *python_options: str) -> float:
    """Each run is a new process, which remembers no routes. It times the racing only."""
    command = [sys.executable, *python_options, str(ROOT / "manage.py"), "simulate", board]
    command += ["--bot=ace", "--cars=10", "--laps=3", f"--races={races}", f"--seed={seed}"]
    done = subprocess.run([*command, "--format=json"], stdout=subprocess.PIPE, check=False)
    if not done.stdout:
        sys.exit("The races could not be run.")
    report = json.loads(done.stdout)
    return report["moves"] / report["seconds"]


def profile(board: str, races: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = f"{folder}/profile"
        moves_a_second(board, races, 1, "-m", "cProfile", "-o", file)
        pstats.Stats(file).sort_stats("tottime").print_stats("engine", TOP_FUNCTIONS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", nargs="?", default=str(MONACO), help="a file, or a circuit's name")
    parser.add_argument("--races", type=int, default=20, help="in each run")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--profile", action="store_true", help="list the costliest functions")
    options = parser.parse_args()
    if min(options.races, options.runs) < 1:
        parser.error("--races and --runs are 1 or more.")
    if options.profile:
        profile(options.board, options.races)
        return
    rates = [moves_a_second(options.board, options.races, n + 1) for n in range(options.runs)]
    print(f"{Path(options.board).stem}, Python {platform.python_version()}, {platform.machine()}")
    print(f"{options.runs} runs of {options.races} races, each of 10 ace cars over 3 laps")
    median = statistics.median(rates)
    print(
        f"{median:,.0f} moves a second in the median, from {min(rates):,.0f} to {max(rates):,.0f}"
    )


if __name__ == "__main__":
    main()
