from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate

from clubsite.archives.schema import database_schema
from league.management.base import check_encoding, plain_database_errors
from league.words import Refusal
from pitboard import backups


class Command(migrate.Command):
    help = "Brings the database up to this release. On SQLite, it backs the site up first."

    @plain_database_errors()
    def handle(self, *args: Any, **options: Any) -> None:
        check_encoding()
        if backups.are_on() and not (options["plan"] or options["check_unapplied"]):
            try:
                # A migration that is named may lead backwards.
                if options["migration_name"] or not database_schema().is_current:
                    self._back_up()
            except Refusal as refusal:
                raise CommandError(f"{refusal} Nothing was migrated.") from None
            except OSError as error:
                raise CommandError(
                    f"{backups.folder()}: {error.strerror}. Nothing was migrated, since no backup "
                    "could be made. Set PITBOARD_BACKUPS_KEPT=0 to go on without one."
                ) from None
        super().handle(*args, **options)

    def _back_up(self) -> None:
        if made := backups.back_up(backups.Occasion.MIGRATION):
            backups.prune(backups.Occasion.MIGRATION, made=made)
            self.stderr.write(f"Backed up to {made} before migrating.", style_func=str)
