from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from clubsite.archives.saving import save
from clubsite.archives.writing import write_league
from league.management.base import PitboardCommand, prepare_database
from league.models import League
from pitboard.management.archives import about, summary


class Command(PitboardCommand):
    help = "Saves one league to a file that another site can load."
    after_refusal = "Nothing was saved."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("league", metavar="LEAGUE", help="its slug")
        parser.add_argument("file", metavar="FILE", type=Path, help="such as league.pitboard")

    def run(self, **options: Any) -> None:
        prepare_database()
        if not (league := League.objects.filter(slug=options["league"]).first()):
            known = ", ".join(League.objects.values_list("slug", flat=True)) or "none yet"
            raise CommandError(f"There is no league “{options['league']}”. Leagues: {known}.")
        with about(path := options["file"]):
            written = save(path, lambda file: write_league(file, league))
        self.stdout.write(f"Saved {summary(written)} to {path}.")
