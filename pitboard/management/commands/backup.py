from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from clubsite.archives.saving import save
from clubsite.archives.writing import write_backup
from league.management.base import PitboardCommand
from league.management.replacing import add_force_argument
from pitboard.management.archives import about, summary
from pitboard.management.replacing import check_backup_may_replace


class Command(PitboardCommand):
    help = "Saves the whole site to one file. The site may be in use."
    after_refusal = "Nothing was saved."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="such as club.pitboard")
        add_force_argument(parser)

    def run(self, **options: Any) -> None:
        with about(path := options["file"]):
            check_backup_may_replace(path, force=options["force"])
            written = save(path, write_backup)
        self.stdout.write(f"Saved {summary(written)} to {path}.")
