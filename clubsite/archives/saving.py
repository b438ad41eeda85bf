"""Puts an archive on disk whole, or not at all."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO

from django.db import connection

from clubsite.archives.manifest import Manifest
from clubsite.archives.reading import Archive
from league.words import Refusal
from league.words import gettext_noop as _

UNFINISHED = ".partial"


def save(path: Path, write: Callable[[IO[bytes]], object]) -> Manifest:
    """Write an archive that only its owner may read, and check it before it takes its name."""
    path = path.resolve()
    check_is_a_file(path)
    handle, name = tempfile.mkstemp(UNFINISHED, ".pitboard-", path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "w+b") as file:
            write(file)
            file.flush()
            os.fsync(handle)
            written = Archive(file).manifest
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":
        # The new name must outlast a power cut too, before any older copy is removed.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    return written


def check_is_a_file(path: Path) -> None:
    """Refuse what no archive may replace, even by force."""
    path = path.resolve()
    database = Path(connection.settings_dict["NAME"]).resolve()
    own = [Path(f"{database}{ending}") for ending in ("", "-wal", "-shm")]
    if path in own or (path.exists() and not path.is_file()):
        template = _("this is a folder, a device or the database itself. Name another file.")
        raise Refusal("not_a_file", template)
