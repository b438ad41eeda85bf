"""Runs a command's batch, in this process or over several."""

from collections.abc import Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TextIO

from django.core.management import CommandError

from engine.batches.batch import Batch, paddock_of
from engine.batches.running import Outcome, chunks, run_chunk
from league.jobs.subprocesses import command_pool

# A fraction of a second's racing, so that the processes end together and progress moves.
_LAPS_A_CHUNK = 60
_INTERRUPTED = 130


def run_batch(batch: Batch, races: int, *, jobs: int, terminal: TextIO | None) -> Outcome:
    outcome = Outcome()
    with _stopping_cleanly(outcome, races, terminal), ExitStack() as leaving:
        # Here first, so that the other processes find the tables on the disk.
        paddock_of(batch)
        size = max(min(_LAPS_A_CHUNK // (batch.cars * batch.laps), races // jobs), 1)
        parts, run = chunks(races, size), partial(run_chunk, batch)
        if (processes := min(jobs, len(parts))) > 1:
            results = leaving.enter_context(command_pool(processes)).map(run, parts)
        else:
            results = map(run, parts)
        for result in results:
            outcome.add(result)
            _show(terminal, f"{len(outcome.races):,} of {races:,} races")
    return outcome


@contextmanager
def _stopping_cleanly(outcome: Outcome, races: int, terminal: TextIO | None) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        stopped = f"Stopped after {len(outcome.races):,} of {races:,} races."
        raise CommandError(stopped, returncode=_INTERRUPTED) from None
    except BrokenProcessPool:
        raise CommandError("A process was killed, perhaps for memory. Try fewer --jobs.") from None
    finally:
        _show(terminal, "")


def _show(terminal: TextIO | None, progress: str) -> None:
    if terminal:
        terminal.write(f"\r{progress:<30}\r")
        terminal.flush()
