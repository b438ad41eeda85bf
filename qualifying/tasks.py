"""Celery's jobs. Every deadline is a row, so no message waits in the broker for its time."""

from celery import shared_task

from league.jobs.failures import log_and_continue
from qualifying.services.pit_clock import drafts_to_watch, watch


@shared_task
def keep_pit_time() -> None:
    """Open the pit choices that are due, and close the windows that have run out."""
    for draft in drafts_to_watch():
        with log_and_continue(f"pit choice {draft.pk}"):
            watch(heat=draft.heat)
