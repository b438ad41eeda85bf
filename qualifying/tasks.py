"""Celery's jobs. Every deadline is a row, so no message waits in the broker for its time."""

import logging

from celery import shared_task

from qualifying.services.pit_clock import drafts_to_watch, watch
from qualifying.services.pit_mail import send_due_notices

logger = logging.getLogger(__name__)


@shared_task
def keep_pit_time() -> None:
    """Open the pit choices that are due, close the windows that have run out, and send notices."""
    for draft in drafts_to_watch():
        try:
            watch(round_=draft.heat.round)
        except Exception:
            logger.exception(
                "Pit choice %s could not be moved on, and will be tried again", draft.pk
            )
    send_due_notices()
