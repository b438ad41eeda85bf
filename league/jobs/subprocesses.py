"""Where a job or a command runs a long computation."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

Compute = Callable[..., Any]
_SPAWN = multiprocessing.get_context("spawn")
_BLAS_THREADS = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


@contextmanager
def subprocess_runner() -> Iterator[Compute]:
    """Yield what calls a plain function in a child, where a thread would slow this process's pages.

    The child starts at the first call, and again after it has been killed.
    """
    if threading.current_thread() is threading.main_thread():
        yield lambda function, *arguments: function(*arguments)
        return
    with ExitStack() as stack:

        @cache
        def pool() -> ProcessPoolExecutor:
            return stack.enter_context(ProcessPoolExecutor(1, _SPAWN, _settle_in))

        def compute(function: Compute, *arguments: object) -> Any:
            try:
                return pool().submit(function, *arguments).result()
            except BrokenExecutor:
                pool.cache_clear()
                raise

        yield compute


@contextmanager
def command_pool(processes: int) -> Iterator[ProcessPoolExecutor]:
    """Yield a command's process pool. Ctrl+C ends it silently, and drops work not yet begun."""
    pool = ProcessPoolExecutor(processes, _SPAWN, _settle_in_quietly)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _settle_in() -> None:
    """Keep this process to one core, before NumPy is imported, and end it with its parent."""
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _settle_in_quietly() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _settle_in()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
