"""Notes that sweeps run and that jobs fail, for whoever looks after the site."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from django.db import Error
from django.db.models import F
from django.utils import timezone

from league.models import JobFailure, Sweep

logger = logging.getLogger(__name__)

FAILURES_KEPT = timedelta(days=7)
# Less often than the sweep itself, so that an idle site seldom writes.
_NOTED_EVERY = timedelta(seconds=10)


def note_sweep() -> None:
    now = timezone.now()
    if not Sweep.objects.filter(finished_at__range=(now - _NOTED_EVERY, now)).exists():
        Sweep.objects.update_or_create(pk=1, defaults={"finished_at": now})


def note_failure(subject: str, error: BaseException) -> None:
    logger.error("A job failed on %s", subject, exc_info=error)
    frames = traceback.extract_tb(error.__traceback__)
    place = f" ({Path(frames[-1].filename).name}:{frames[-1].lineno})" if frames else ""
    seen = {"error": f"{type(error).__name__}{place}"[:200], "last_at": timezone.now()}
    # The database may be what has failed.
    with suppress(Error):
        JobFailure.objects.update_or_create(
            subject=subject, defaults=seen | {"times": F("times") + 1}, create_defaults=seen
        )


@contextmanager
def going_on_after_failure(subject: str) -> Iterator[None]:
    """One piece of a job's work must not hold up the others. It stays owed."""
    try:
        yield
    except Exception as error:  # noqa: BLE001
        note_failure(subject, error)
