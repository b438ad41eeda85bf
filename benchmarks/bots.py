"""How fast the club bot races on the shipped circuits, and how many of its cars finish."""

import time

from benchmarks.soak import SHIPPED
from engine import Race, SeededDice, drive, load_board

RACES, CARS = 10, 10


def main() -> None:
    moves = retired = 0
    began = time.perf_counter()
    for path in SHIPPED:
        board = load_board(path.read_text("utf-8"))
        for seed in range(RACES):
            race = drive(Race(board, map(str, range(CARS)), dice=SeededDice(seed)))
            moves += sum(placing.turns for placing in race.classification)
            retired += sum(placing.status == "retired" for placing in race.classification)
    races, seconds = RACES * len(SHIPPED), time.perf_counter() - began
    print(f"{races} races of {CARS} cars over 3 laps, in the sun")
    print(f"{moves / seconds:.0f} moves a second, and {seconds / races:.2f} s a race")
    print(f"{retired / (races * CARS):.0%} of cars retired")


if __name__ == "__main__":
    main()
