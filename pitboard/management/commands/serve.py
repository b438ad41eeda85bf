import signal
import socket
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from league.management.base import PitboardCommand
from league.management.commands.sign_in_link import link_for
from league.models import User
from pitboard import demo, folders
from pitboard.embedded import embedded_worker

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # noqa: S104 - only if --host asks


class Command(PitboardCommand):
    help = "Migrates the database, and serves the site with its jobs running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--demo", action="store_true", help="add the demo league, once")

    def run(self, **options: Any) -> None:
        host = options["host"]
        listener = _listen(host, options["port"])
        call_command("migrate", interactive=False, verbosity=0)
        if options["demo"]:
            demo.load_once()
        shown = _EVERY_ADDRESS.get(host, host)
        shown = f"[{shown}]" if ":" in shown else shown
        # Listening everywhere, we cannot know which names the network has for this computer.
        settings.ALLOWED_HOSTS.append("*" if host in _EVERY_ADDRESS else shown)
        server = create_server(
            get_wsgi_application(), sockets=[listener], threads=8, ident="Pitboard"
        )
        # Stop as tidily for a service manager as for Ctrl+C.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with embedded_worker(), listener:
            self._announce(f"http://{shown}:{listener.getsockname()[1]}")
            server.run()

    def _announce(self, address: str) -> None:
        owner = User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first()
        self.stdout.write(f"Pitboard is at {address}/")
        if owner or not User.objects.exists():
            purpose = f"Sign in as {owner.username}" if owner else "Sign in and create your account"
            self.stdout.write(f"{purpose}: {link_for(owner, address)}")
        self.stdout.write(f"Its data is in {folders.data_folder()}. Press Ctrl+C to stop.")
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        cause = str(error).partition(" (")[0]
        raise CommandError(
            f"Cannot listen on {host}:{port}. {cause}. Try another --port."
        ) from None
