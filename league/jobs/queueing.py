"""Wakes a worker once a change has been committed."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

# A broker that is down or slow must not hold up the request that has just saved.
_sender = ThreadPoolExecutor(max_workers=1, thread_name_prefix="job-sender")
_waiting: set[str] = set()


def queue_on_commit(task: str) -> None:
    """Wake a worker after the commit. The message may be lost, since the sweep finds the work."""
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


def in_own_lane(job: Callable[[], None]) -> Callable[[], None]:
    """Keep a slow job to one of a worker's threads, so that the rest stay free for other jobs."""
    lane = threading.Lock()

    @wraps(job)
    def run() -> None:
        if lane.acquire(blocking=False):
            try:
                job()
            finally:
                lane.release()

    return run
