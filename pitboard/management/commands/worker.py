import os
from typing import Any

from league.management.base import PitboardCommand
from pitboard.embedded import THREADS
from pitboard.management.processes import exec_module


class Command(PitboardCommand):
    help = "Runs a Celery worker. Any number may run at once."

    def run(self, **options: Any) -> None:
        # On a small machine, pages come before jobs.
        os.nice(10)
        exec_module(
            *("celery", "--quiet", "--app", "pitboard.celery", "worker"),
            *("--pool", "threads", "--concurrency", THREADS),
            *("--without-heartbeat", "--without-mingle", "--without-gossip"),
        )
