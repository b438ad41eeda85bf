"""Celery's jobs."""

from concurrent.futures import BrokenExecutor

from celery import shared_task
from django.db import InterfaceError, OperationalError
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from league.services.upkeep import note_failure
from races.models import Race
from races.services.analyses import analyse_race, give_up, owed_analyses
from races.services.simulations import fail, run_race


@shared_task
def run_races() -> None:
    """Run every race that is queued, or whose worker has gone quiet."""
    due = Race.objects.filter(due_at__lte=timezone.now()).select_related("league")
    for race in due.order_by("pk"):
        # A failure is stored in words, for the league's commissioners.
        with translation.override(race.league.language):
            try:
                run_race(race=race)
            except (InterfaceError, OperationalError):
                # The database went away. The race stays owed.
                raise
            except Exception as error:  # noqa: BLE001
                # The same seed would meet the same fault, so it is not tried again.
                note_failure(f"race {race.pk}", error)
                fail(race, _("something went wrong. The server's log says what."))


@shared_task
def analyse_races() -> None:
    """One race at a time, the newest first, so that a backlog holds no other job up for long."""
    if race := owed_analyses().first():
        try:
            analyse_race(race=race)
        except (InterfaceError, OperationalError, BrokenExecutor):
            # No fault of the race's. It is taken up again when its lease runs out.
            raise
        except Exception as error:  # noqa: BLE001
            note_failure(f"analysis of race {race.pk}", error)
            give_up(race=race)
