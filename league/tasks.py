"""Celery's jobs. None depends on running once, promptly or in turn."""

from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from league.jobs import queue
from league.models import (
    Change,
    Invitation,
    JobFailure,
    Letter,
    SavedCopy,
    SignInLink,
    Tally,
    Upload,
)
from league.queries.odds import seasons_owed_odds
from league.queries.standings import seasons_behind
from league.services.letters import due_letters, send_letter
from league.services.odds import store_odds
from league.services.standings import store_standings
from league.services.upkeep import FAILURES_KEPT, going_on_after_failure, note_sweep

# How long a worker that has died or failed keeps an entry from the others.
LEASE = timedelta(seconds=30)
UPLOADS_KEPT = timedelta(days=1)


@shared_task
def handle_changes() -> None:
    """Hand each new entry of the change log to `settings.CHANGE_HANDLERS`."""
    handlers = [import_string(path) for path in settings.CHANGE_HANDLERS]
    for change in Change.objects.filter(due_at__lte=timezone.now()).order_by("pk"):
        entry = Change.objects.filter(pk=change.pk)
        if not entry.filter(due_at=change.due_at).update(due_at=timezone.now() + LEASE):
            continue
        with going_on_after_failure(f"change {change.pk}"):
            for handler in handlers:
                handler(change)
            entry.update(due_at=None)


@shared_task
def work_out_odds() -> None:
    """A job of its own, since it takes seconds where a change's handlers take milliseconds."""
    for season in seasons_owed_odds():
        with going_on_after_failure(f"odds of season {season.pk}"):
            store_odds(season=season)


@shared_task
def send_letters() -> None:
    """A job of its own, since a mail server may be slow."""
    for letter in due_letters():
        with going_on_after_failure(f"email {letter.pk}"):
            send_letter(letter=letter)


@shared_task
def sweep() -> None:
    """Do whatever is owed, in case its message was lost, and clear out what has expired."""
    handle_changes()
    in_hand = Change.objects.filter(due_at__isnull=False).values("league")
    for season in seasons_behind().exclude(league__in=in_hand):
        with going_on_after_failure(f"standings of season {season.pk}"):
            store_standings(season=season)
    if seasons_owed_odds().exists():
        queue("league.tasks.work_out_odds")
    if due_letters().exists():
        queue("league.tasks.send_letters")
    now = timezone.now()
    for expired in (
        SignInLink.objects.filter(expires_at__lt=now),
        Invitation.objects.filter(expires_at__lt=now),
        Letter.objects.filter(expires_at__lt=now),
        Tally.objects.filter(expires_at__lt=now),
        Upload.objects.filter(received_at__lt=now - UPLOADS_KEPT),
        SavedCopy.objects.filter(made_at__lt=now - SavedCopy.KEPT_FOR),
        JobFailure.objects.filter(last_at__lt=now - FAILURES_KEPT),
    ):
        # Looking first keeps an idle site from writing every few seconds.
        if expired.exists():
            expired.delete()
    note_sweep()
