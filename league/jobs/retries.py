"""When failed work is tried again, and when it is given up."""

import datetime as dt
import random
import smtplib
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress

from django.db import Error, InterfaceError, OperationalError
from django.utils import timezone

from league.jobs.failures import record_failure
from league.jobs.leases import Lease
from league.models import JobFailure

# The waits between ten attempts, in seconds: about three days in all.
BACKOFF = (5, 60, 300, 1_800, 7_200, 18_000, 36_000, 86_400, 86_400)


def retry_time(failures: int) -> dt.datetime | None:
    """Return when to try again after so many failures, or None if that is too many."""
    if failures > len(BACKOFF):
        return None
    wait = BACKOFF[failures - 1] * random.uniform(1, 1.1)  # noqa: S311
    return timezone.now() + dt.timedelta(seconds=wait)


def is_transient(error: Exception) -> bool:
    """Return whether an error may pass, as with a server that is down or a child that was killed.

    Anything else would come back, since the same work has the same input and the same seed.
    """
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return any(code < 500 for code, _text in error.recipients.values())
    if isinstance(error, smtplib.SMTPDataError | smtplib.SMTPSenderRefused):
        return error.smtp_code < 500
    return isinstance(error, InterfaceError | OperationalError | BrokenExecutor | OSError)


@contextmanager
def attempt(
    subject: str,
    *leases: Lease,
    give_up: Callable[[], object] | None = None,
    retry_if: Callable[[Exception], bool] = is_transient,
) -> Iterator[None]:
    """Make one attempt at leased work. A failure is recorded, and does not stop the job.

    Giving up releases the leases, unless `give_up` does something else.
    """
    try:
        yield
    except Exception as error:  # noqa: BLE001
        failures = record_failure(subject, error)
        again = retry_time(failures) if retry_if(error) else None
        # With the database down, the leases run out by themselves.
        with suppress(Error):
            if give_up and not again:
                give_up()
            else:
                for lease in leases:
                    lease.release(again)
    else:
        # Its next failure starts the back-off afresh.
        with suppress(Error):
            JobFailure.objects.filter(subject=subject, times__gt=0).update(times=0)
