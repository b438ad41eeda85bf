"""A real Celery worker and the sweep, in threads of the process that serves."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from typing import Any

from celery.worker import state
from django.conf import settings

from league.jobs.queueing import queue
from pitboard.celery import app

THREADS = 4
_SECONDS_TO_STOP = 10
# One of Celery's own tasks, which returns what it is given.
_DOES_NOTHING = "celery.accumulate"


@contextmanager
def embedded_worker(*, sweeping: bool = True) -> Iterator[None]:
    worker: Any = app.WorkController(
        pool_cls="threads",
        concurrency=THREADS,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    stopping = threading.Event()
    threads = [threading.Thread(target=worker.start, name="worker", daemon=True)]
    if sweeping:
        threads.append(threading.Thread(target=_sweep, args=[stopping], name="sweep", daemon=True))
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        state.should_stop = 0  # type: ignore[assignment]
        for thread in threads:
            _wait_for(thread)
        state.should_stop = None


def _wait_for(thread: threading.Thread) -> None:
    """Wait for a thread to end. Messages wake an idle worker, which would take four seconds."""
    deadline = time.monotonic() + _SECONDS_TO_STOP
    while thread.is_alive() and time.monotonic() < deadline:
        queue(_DOES_NOTHING)
        thread.join(0.1)


def _sweep(stopping: threading.Event) -> None:
    """Enqueue every periodic job, and then one at a time, as all at once would hold a page up."""
    tasks = [str(job["task"]) for job in settings.CELERY_BEAT_SCHEDULE.values()]
    for task in tasks:
        queue(task)
    for task in cycle(tasks):
        if stopping.wait(settings.SWEEP_SECONDS / len(tasks)):
            return
        queue(task)
