from importlib.util import find_spec
from typing import Any

from django.core.management import CommandError, CommandParser

from league.management.base import PitboardCommand
from pitboard.management.processes import exec_module


class Command(PitboardCommand):
    help = "Serves the site from several processes, behind a proxy. It runs no jobs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--processes", type=int, default=2, help="default: 2")

    def run(self, **options: Any) -> None:
        if not find_spec("granian"):
            raise CommandError("granian is missing. Install Pitboard with its `production` extra.")
        exec_module(
            *("granian", "--interface", "wsgi", "--no-ws", "--no-access-log"),
            *("--host", options["host"], "--port", options["port"]),
            *("--workers", options["processes"], "--respawn-failed-workers"),
            # Each thread keeps a database connection.
            *("--blocking-threads", 4, "--workers-kill-timeout", 20),
            "pitboard.wsgi:application",
        )
