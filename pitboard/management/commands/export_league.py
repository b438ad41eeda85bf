from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from clubsite.archives.saving import save
from clubsite.archives.writing import write_league
from league.management.base import PitboardCommand, prepare_database
from league.management.finding import find_league
from pitboard.management.archives import about, summary


class Command(PitboardCommand):
    help = "Saves one league to a file that another site can load."
    after_refusal = "Nothing was saved."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("league", metavar="LEAGUE", help="its slug")
        parser.add_argument("file", metavar="FILE", type=Path, help="such as league.pitboard")

    def run(self, **options: Any) -> None:
        prepare_database()
        league = find_league(options["league"])
        with about(path := options["file"]):
            written = save(path, lambda file: write_league(file, league))
        self.stdout.write(f"Saved {summary(written)} to {path}.")
