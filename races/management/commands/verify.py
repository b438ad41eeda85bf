import json
from typing import Any

from django.core.management import CommandParser

from engine import verify
from league.management.base import PitboardCommand
from league.management.files import read_file
from league.words import located
from races.management.printing import as_csv, as_table, line_of


class Command(PitboardCommand):
    help = "Checks a race's record against the rules, event by event."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("record", metavar="RECORD", help="a race's record, as JSON")
        parser.add_argument("--format", choices=("table", "csv", "json"), default="table")

    def run(self, **options: Any) -> None:
        name, content = read_file(options["record"])
        with located(name):
            lines = list(map(line_of, verify(content)))
        if options["format"] == "json":
            verdict = {"verified": True, "classification": lines}
            self.stdout.write(json.dumps(verdict, ensure_ascii=False, indent=2))
        elif options["format"] == "csv":
            self.stdout.write(as_csv(lines))
        else:
            self.stdout.write(f"Every event is legal, and the result stands.\n\n{as_table(lines)}")
