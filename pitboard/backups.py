"""A site's own copies, in its data folder. On PostgreSQL it makes one only before a restore."""

import datetime as dt
import multiprocessing
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from clubsite.archives.manifest import SUFFIX
from clubsite.archives.pruning import remove_superseded
from clubsite.archives.reading import manifest_of
from clubsite.archives.restoring import holds_data
from clubsite.archives.saving import UNFINISHED, save
from clubsite.archives.writing import write_backup
from clubsite.website.copying.process import call_with_django
from league.jobs.failures import log_and_continue
from league.words import Refusal
from pitboard import folders

DAY = dt.timedelta(days=1)
# Soon after the start, for a laptop that is only on for an evening.
FIRST_LOOK_SECONDS = 60
LOOK_SECONDS = 15 * 60


class Occasion(StrEnum):
    """Why a copy is made. Each kind is pruned apart, so daily ones never push out an upgrade's."""

    DAILY = "daily"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"


def are_on() -> bool:
    return bool(settings.BACKUPS_KEPT) and connection.vendor == "sqlite"


def folder() -> Path:
    return folders.data_folder() / "backups"


def copies(occasion: Occasion) -> dict[Path, dt.datetime]:
    """Return an occasion's copies, oldest first. A renamed file is left out, and never pruned."""
    found = {}
    for path in sorted(folder().glob(f"{occasion}-*{SUFFIX}")):
        with suppress(ValueError):
            found[path] = dt.datetime.strptime(path.stem, f"{occasion}-%Y-%m-%dT%H%M%S%z")
    return found


def back_up(occasion: Occasion) -> Path | None:
    """Save a copy if one is wanted. An empty site gets none, which would push out older ones."""
    is_wanted = settings.BACKUPS_KEPT if occasion is Occasion.RESTORE else are_on()
    if not (is_wanted and holds_data()):
        return None
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    now = timezone.now()
    # A second copy within the second must not replace the first.
    while (path := folder() / f"{occasion}-{now:%Y-%m-%dT%H%M%S}Z{SUFFIX}").exists():
        now += dt.timedelta(seconds=1)
    save(path, write_backup)
    return path


def prune(occasion: Occasion, *, made: Path) -> None:
    """Remove surplus copies, once `made` is checked. That one stays whatever the clock says."""
    older = [path for path in copies(occasion) if path != made]
    # A migration that fails at every start must not push out the copy from before it first ran.
    if occasion is Occasion.MIGRATION and older and _same(older[-1], made):
        older.pop().unlink(missing_ok=True)
    if surplus := older[::-1][settings.BACKUPS_KEPT - 1 :]:
        remove_superseded(surplus, newest=made)
    for path in folder().glob(f".*{UNFINISHED}"):
        if path.stat().st_mtime < (timezone.now() - DAY).timestamp():
            path.unlink(missing_ok=True)


def daily_is_due() -> bool:
    now = timezone.now()
    return not any(now - DAY < made <= now for made in copies(Occasion.DAILY).values())


def back_up_daily(niceness: int) -> None:
    """Make the daily copy, in its own process. A failure shows in Site status, and is retried."""
    if hasattr(os, "nice"):
        os.nice(niceness)
    with log_and_continue("daily backup"):
        if made := back_up(Occasion.DAILY):
            prune(Occasion.DAILY, made=made)


@contextmanager
def daily_backups() -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_watch, args=[stopping], name="backups", daemon=True)
    if are_on():
        thread.start()
    try:
        yield
    finally:
        stopping.set()


def _watch(stopping: threading.Event) -> None:
    """Start a process for each daily backup, since doing it in a thread would slow the pages."""
    inherited = {name: getattr(settings, name) for name in ("DATABASES", "BACKUPS_KEPT")}
    job = (f"{__name__}.back_up_daily", 10, inherited)
    pause = FIRST_LOOK_SECONDS
    while not stopping.wait(pause):
        pause = LOOK_SECONDS
        with log_and_continue("daily backup"):
            if daily_is_due():
                spawn = multiprocessing.get_context("spawn")
                process = spawn.Process(target=call_with_django, args=job, daemon=True)
                process.start()
                process.join()
                if process.exitcode and not stopping.is_set():
                    raise ChildProcessError(f"The backup ended with status {process.exitcode}.")


def _same(one: Path, another: Path) -> bool:
    try:
        first, second = manifest_of(one), manifest_of(another)
    except (Refusal, OSError):
        return False
    return (first.migrations, first.tables) == (second.migrations, second.tables)
