from typing import Any

from league.management.base import PitboardCommand
from pitboard.management.processes import exec_module


class Command(PitboardCommand):
    help = "Tells the workers, every two seconds, to look for pending work. One is enough."

    def run(self, **options: Any) -> None:
        # The plain scheduler keeps no file, which a crash could leave damaged.
        exec_module(
            *("celery", "--quiet", "--app", "pitboard.celery", "beat"),
            *("--scheduler", "celery.beat:Scheduler", "--max-interval", 2),
        )
