"""The `pitboard` command."""

import io
import os
import sys

from django.core.management import execute_from_command_line

from pitboard import folders
from pitboard.release import VERSION

# These leave no trace on the disk.
_NEED_NO_DATABASE = {"score", "grid", "par", "simulate", "verify", "help", "--help", "-h"}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Names come in every script, whatever the terminal's locale says.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    command = sys.argv[1] if sys.argv[1:] else "help"
    if command in ("version", "--version"):
        sys.stdout.write(f"{VERSION}\n")
        return
    if command in _NEED_NO_DATABASE:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pitboard.settings_without_panel")
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pitboard.settings")
        try:
            folders.make_data_folder()
        except OSError as error:
            sys.exit(f"{error.filename}: {error.strerror}. Set PITBOARD_DATA to another folder.")
    execute_from_command_line(sys.argv)
