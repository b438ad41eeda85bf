from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from clubsite.archives.saving import save
from clubsite.archives.writing import write_league
from league.management.base import PitboardCommand, prepare_database
from league.management.finding import find_league
from league.services.leagues import delete_league
from pitboard.management.archives import about, summary


class Command(PitboardCommand):
    help = "Saves one league to a file that another site can load."
    after_refusal = "Nothing was saved."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("league", metavar="LEAGUE", help="its slug")
        parser.add_argument("file", metavar="FILE", type=Path, help="such as league.pitboard")
        parser.add_argument(
            "--and-delete", action="store_true", help="then delete it here, results and all"
        )

    def run(self, **options: Any) -> None:
        prepare_database()
        league = find_league(options["league"])
        with about(path := options["file"]):
            written = save(path, lambda file: write_league(file, league))
        self.stdout.write(f"Saved {summary(written)} to {path}.")
        if options["and_delete"]:
            self.after_refusal = "Nothing was deleted."
            delete_league(league=league, saved_at_stamp=league.stamp)
            self.stdout.write(f"Deleted {league.name} from this site.")
