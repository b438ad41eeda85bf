"""Several writers at the same moment, each on a connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from league.scoring import Refusal

WRITERS = 8


def at_once(work, writers=WRITERS):
    """Each writer's refusal code, or None."""
    start = threading.Barrier(writers)

    def run(number):
        try:
            connection.ensure_connection()
            start.wait()
            work(number)
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(writers) as pool:
        return list(pool.map(run, range(writers)))
