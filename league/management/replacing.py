"""Keeps a command from writing over a file that is not an earlier copy of its own output."""

from collections.abc import Callable
from pathlib import Path

from django.core.management import CommandError, CommandParser

from league.words import Refusal


def add_force_argument(parser: CommandParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="replace a file even if it is not an earlier copy"
    )


def check_replaceable(
    path: Path, *, what: str, is_earlier_copy: Callable[[Path], bool], force: bool
) -> None:
    """Refuse to write `what`, such as "a backup of this site", over anything else.

    `is_earlier_copy` is asked only about a file or folder that holds something. If it cannot
    read it, and raises `OSError` or `Refusal`, the answer is no.
    """
    try:
        if force or not _holds_something(path) or is_earlier_copy(path):
            return
    except (OSError, Refusal):
        pass
    state = "holds other files" if path.is_dir() else "already exists"
    raise CommandError(
        f"{path} {state}, and is not {what}. Choose another name, or add --force to write over "
        "it. Nothing was written."
    )


def _holds_something(path: Path) -> bool:
    if path.is_dir():
        return any(path.iterdir())
    return path.is_file() and path.stat().st_size > 0
