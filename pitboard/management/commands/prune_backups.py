from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from clubsite.archives.pruning import remove_superseded
from league.management.base import PitboardCommand
from pitboard.management.archives import about


class Command(PitboardCommand):
    help = "Removes old backups, except those that hold what the newest has lost."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("old", metavar="OLD", type=Path, nargs="+", help="to be removed")
        parser.add_argument("--newest", metavar="FILE", type=Path, required=True)

    def run(self, **options: Any) -> None:
        newest = options["newest"]
        old = [path for path in options["old"] if path.resolve() != newest.resolve()]
        with about(newest):
            spared = remove_superseded(old, newest=newest)
        for path in spared:
            self.stdout.write(f"Kept {path}, which holds what {newest} does not.")
