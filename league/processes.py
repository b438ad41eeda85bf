"""Where a job runs a long computation."""

import multiprocessing
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

Compute = Callable[..., Any]


@contextmanager
def computer() -> Iterator[Compute]:
    """Calls a plain Python function. A worker's thread would slow the pages of its process."""
    if threading.current_thread() is threading.main_thread():
        yield lambda function, *arguments: function(*arguments)
        return
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield lambda function, *arguments: pool.submit(function, *arguments).result()
