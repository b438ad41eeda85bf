import json
from typing import Any

from django.core.management import CommandParser

from engine import par
from league.management.base import PitboardCommand
from league.names import tidy
from league.sheets.writing import Table, to_csv
from league.words import located
from races.circuits import find_board


class Command(PitboardCommand):
    help = "Prints a circuit's par, for hard tyres in the dry. Needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("board", metavar="BOARD", help="a file, or a shipped circuit's name")
        parser.add_argument("--format", choices=("table", "csv", "json"), default="table")

    def run(self, **options: Any) -> None:
        board = find_board(options["board"])
        with located(tidy(options["board"])):
            figure = round(par(board), 4)
        circuit = tidy(board.name)
        if options["format"] == "json":
            self.stdout.write(json.dumps({"par": figure}))
        elif options["format"] == "csv":
            self.stdout.write(to_csv(Table(["circuit", "par"], [[circuit, figure]])))
        else:
            self.stdout.write(f"{circuit}: par {figure:.4f}, on hard tyres in the dry.")
