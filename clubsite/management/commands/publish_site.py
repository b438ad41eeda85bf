from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from clubsite.management.static_copies import is_copy_of
from clubsite.website.copying.crawl import site_files
from clubsite.website.copying.packing import write_folder, zipped
from league.management.base import PitboardCommand, prepare_database
from league.management.finding import find_league
from league.management.replacing import add_force_argument, check_replaceable


class Command(PitboardCommand):
    help = "Writes a league's public pages, its widget and their JSON as static files."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("league", metavar="LEAGUE", help="the league's slug")
        parser.add_argument(
            "target", metavar="FOLDER", type=Path, help="empty or an earlier copy, or a .zip file"
        )
        parser.add_argument(
            "--address", default="", help="where the folder will be, for shared links and calendars"
        )
        add_force_argument(parser)

    def run(self, **options: Any) -> None:
        prepare_database()
        league = find_league(options["league"])
        target, files = options["target"], site_files(league, home=options["address"])
        is_zip = target.suffix.lower() == ".zip"
        if target.is_dir() if is_zip else target.is_file():
            kind = "a folder" if is_zip else "a file, and neither a folder nor a .zip"
            raise CommandError(f"Cannot write {target}: it is {kind}.")
        check_replaceable(
            target,
            what=f"an earlier copy of {league.name}",
            is_earlier_copy=partial(is_copy_of, league),
            force=options["force"],
        )
        try:
            if is_zip:
                archive, count = zipped(files)
                target.write_bytes(archive)
            else:
                count = write_folder(files, target)
        except OSError as error:
            file = error.filename or target
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {count} files to {target}.")
