"""Celery's jobs. Every deadline is a row, so no message waits in the broker for its time."""

from celery import shared_task

from league.services.upkeep import going_on_after_failure
from qualifying.services.pit_clock import drafts_to_watch, watch
from qualifying.services.pit_mail import send_due_notices


@shared_task
def keep_pit_time() -> None:
    """Open the pit choices that are due, close the windows that have run out, and send notices."""
    for draft in drafts_to_watch():
        with going_on_after_failure(f"pit choice {draft.pk}"):
            watch(round_=draft.heat.round)
    send_due_notices()
