"""Celery's jobs."""

import threading
from concurrent.futures.process import BrokenProcessPool

from celery import shared_task
from celery.worker import state

from engine.batches.running import run_chunk
from league.jobs import queue
from league.processes import Compute, computer
from league.services.upkeep import note_failure
from races.batches.models import Chunk
from races.batches.queries import due_chunks
from races.batches.services import TASK, fail_batch, hand_in, take_chunk

# A worker gives batches one thread and one core, and keeps the rest for the league's other jobs.
_racing = threading.Lock()


@shared_task
def run_batches() -> None:
    """Run chunks, all in one process, until none is owed or the worker is told to stop."""
    if not due_chunks().exists() or not _racing.acquire(blocking=False):
        return
    try:
        with computer() as compute:
            while state.should_stop is None and (chunk := take_chunk()):
                # Calls in any worker that is idle.
                queue(TASK)
                _run(chunk, compute)
    finally:
        _racing.release()


def _run(chunk: Chunk, compute: Compute) -> None:
    try:
        outcome = compute(run_chunk, chunk.batch.plain, chunk.numbers)
    except BrokenProcessPool:
        # Its process was killed. The chunk stays owed.
        raise
    except Exception as error:  # noqa: BLE001
        # The same seed would meet the same fault, so it is not tried again.
        note_failure(f"batch {chunk.batch_id}", error)
        fail_batch(batch=chunk.batch)
    else:
        hand_in(chunk=chunk, tally=outcome.tally)
