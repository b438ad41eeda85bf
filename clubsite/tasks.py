"""Celery's jobs. A retry is a row with a time, so no message waits in the broker for it."""

from celery import shared_task

from clubsite.play.turn_notices import announce_turns
from clubsite.webhooks.sending import prune, send_due


@shared_task
def send_webhooks() -> None:
    """Send the deliveries that are due, and clear out the old ones."""
    send_due()
    prune()


@shared_task
def send_turn_notices() -> None:
    """Tell the players of slow races that it is their turn."""
    announce_turns()
