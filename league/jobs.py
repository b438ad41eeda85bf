"""Wakes a worker once a change has been committed."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

# A broker that is down or slow must not hold up the request that has just saved.
_sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="job-sender")
_waiting: set[str] = set()


def queue_on_commit(task: str) -> None:
    """The message only says "look now". What is owed is in the database, for the sweep to find."""
    transaction.on_commit(partial(queue, task), robust=True)


def queue(task: str) -> None:
    if task not in _waiting:
        _waiting.add(task)
        _sender.submit(_send, task)


def _send(task: str) -> None:
    _waiting.discard(task)
    try:
        current_app.send_task(task, retry=False, ignore_result=True)
    except Exception as error:  # noqa: BLE001 - each transport has errors of its own
        logger.warning("Could not queue %s, so it waits for the sweep: %s", task, error)
