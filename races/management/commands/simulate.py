import json
import os
import secrets
import time
from argparse import ArgumentTypeError
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from engine import Entrant, Race, SeededDice, drive, write_record
from engine.boards.board import Board
from engine.bots.driving import BOTS, Bot
from engine.cars import STANDARD
from engine.dice import D20
from engine.rules import RULE_SETS
from engine.tyres import Tyres
from engine.weather import Weather
from league.management.base import PitboardCommand
from league.management.files import read_file
from races.circuits import read_board_file, shipped_board, shipped_boards
from races.management.printing import as_csv, as_table, line_of

_USUAL_FIELD, _MOST_RACES = 10, 100_000


class Command(PitboardCommand):
    help = "Races bots on a board. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("board", metavar="BOARD", help="a file, or a shipped circuit's name")
        parser.add_argument("--cars", type=int, metavar="N", help="default: 10, or a full grid")
        parser.add_argument("--laps", type=int, metavar="N", help="default: 3")
        parser.add_argument("--races", type=int, metavar="N", default=1)
        parser.add_argument("--seed", metavar="S", help="default: a new one, which is printed")
        parser.add_argument(
            "--bot", type=_bots, metavar="A,B…", default="club", help="dealt out in turn"
        )
        parser.add_argument("--weather", choices=list(map(str, Weather)), help="default: rolled")
        parser.add_argument(
            "--tyres", choices=list(map(str, Tyres)), help="default: the bot's choice"
        )
        parser.add_argument("--car", choices=("standard", "built"), default="built")
        parser.add_argument("--rules", choices=list(RULE_SETS), default="prout")
        parser.add_argument("--record", metavar="FILE", help="save the last race's record")
        parser.add_argument("--format", choices=("table", "csv", "json"), default="table")

    def run(self, **options: Any) -> None:
        board, seed = _board(options["board"]), options["seed"]
        seed = secrets.token_hex(4) if seed is None else seed.encode(errors="replace").decode()
        cars = min(_USUAL_FIELD, len(board.grid)) if options["cars"] is None else options["cars"]
        if not 1 <= cars <= len(board.grid):
            raise CommandError(f"--cars: this board takes 1 to {len(board.grid)} cars.")
        if not 1 <= options["races"] <= _MOST_RACES:
            raise CommandError(f"--races: give 1 to {_MOST_RACES:,}.")
        races, seconds = [], 0.0
        for number in range(1, options["races"] + 1):
            race, bots = _set_up(board, cars, f"{seed}:{number}", options)
            began = time.perf_counter()
            drive(race, bots)
            seconds += time.perf_counter() - began
            races.append([line_of(each, bot=bots[each.car].name) for each in race.classification])
        if options["record"]:
            try:
                Path(options["record"]).write_text(write_record(race), "utf-8")
            except OSError as error:
                raise CommandError(f"{options['record']}: {error.strerror}.") from None
        self.stdout.write(_formatted(races, seed, seconds, options["format"]))


def _bots(text: str) -> list[Bot]:
    names = [name.strip().lower() for name in text.split(",")]
    if unknown := [name for name in names if name not in BOTS]:
        raise ArgumentTypeError(f"there is no bot “{unknown[0]}”. The bots: {', '.join(BOTS)}.")
    return [BOTS[name] for name in names]


def _board(name: str) -> Board:
    if os.path.exists(name):  # noqa: PTH110 - Path.exists raises for too long a name
        return read_board_file(*read_file(name))
    if board := shipped_board(name):
        return board
    raise CommandError(f"{name} is no file, and no shipped circuit: {', '.join(shipped_boards())}.")


def _set_up(
    board: Board, cars: int, seed: str, options: Mapping[str, Any]
) -> tuple[Race, list[Bot]]:
    """The lot and the weather come from a stream of their own, and leave the race's dice alone."""
    lot, rules = SeededDice(f"{seed}:lot"), RULE_SETS[options["rules"]]
    waiting = list(range(cars))
    grid = [waiting.pop(lot.roll(range(len(waiting)))) for _car in range(cars)]
    bots = [options["bot"][number % len(options["bot"])] for number in grid]
    rolled = board.weather.weather(lot.roll(D20)) if board.weather else Weather.SUN
    weather = Weather(options["weather"] or rolled)
    laps = rules.laps if options["laps"] is None else options["laps"]
    entrants = []
    for number, bot in zip(grid, bots, strict=True):
        car = STANDARD if options["car"] == "standard" else bot.build(board, rules, laps=laps)
        tyres = options["tyres"] or bot.tyres(board, rules, car, wet=weather.starts_wet, laps=laps)
        entrants.append(Entrant(f"Car {number + 1}", car, tyres))
    return Race(
        board, entrants, dice=SeededDice(seed), rules=rules, laps=laps, weather=weather
    ), bots


def _formatted(races: list[list[Mapping[str, Any]]], seed: str, seconds: float, form: str) -> str:
    moves = sum(line["turns"] for race in races for line in race)
    if form == "json":
        listed = [{"classification": race} for race in races]
        return json.dumps(
            {"seed": seed, "moves": moves, "seconds": round(seconds, 4), "races": listed}
        )
    if form == "csv":
        return as_csv(
            [{"race": n, **line} for n, race in enumerate(races, start=1) for line in race]
        )
    tables = (f"Race {number}\n{as_table(race)}" for number, race in enumerate(races, start=1))
    return "\n\n".join([*tables, f"{moves:,} moves in {seconds:.2f} s, from the seed {seed}."])
