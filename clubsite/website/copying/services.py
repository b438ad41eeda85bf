"""Orders a league's zip from the panel, and makes it in a job."""

import datetime as dt
import time

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation

from clubsite.templatetags.standings import sentence
from clubsite.website.copying.crawl import check_public, checked_home, site_files
from clubsite.website.copying.packing import zipped
from clubsite.website.copying.process import call_with_django
from clubsite.website.models import SiteCopy
from league.jobs import queue_on_commit
from league.models import League
from league.processes import computer
from league.services.changes import lock_league
from league.words import Refusal
from qualifying.queries.night import latest_change

# How long a worker that has died keeps a copy from the others. Each sign of progress renews it.
LEASE = dt.timedelta(minutes=3)
_SECONDS_BETWEEN_SIGNS = 1


@transaction.atomic
def order_copy(*, league: League, home: str = "") -> SiteCopy:
    """It replaces the league's last. The log has no entry, since the league does not change."""
    lock_league(league)
    check_public(league)
    home, own = checked_home(home), SiteCopy.objects.filter(league=league)
    if under_way := own.filter(home=home).exclude(due_at=None).first():
        return under_way
    own.delete()
    queue_on_commit("clubsite.website.tasks.make_copies")
    return SiteCopy.objects.create(league=league, home=home)


def make_copy(*, copy: SiteCopy) -> None:
    """Whoever moves the lease on has the copy. Its pages are drawn away from those being served."""
    row = SiteCopy.objects.filter(pk=copy.pk, due_at=copy.due_at).exclude(due_at=None)
    if row.update(due_at=timezone.now() + LEASE):
        inherited = {name: getattr(settings, name) for name in ("DATABASES", "SITE_ADDRESS")}
        with computer() as compute:
            compute(call_with_django, f"{__name__}.fill_copy", copy.pk, inherited)


def fill_copy(key: int) -> None:
    row, last_sign = SiteCopy.objects.filter(pk=key).exclude(due_at=None), 0.0

    def progress(done: int, known: int) -> None:
        nonlocal last_sign
        if time.monotonic() - last_sign >= _SECONDS_BETWEEN_SIGNS:
            last_sign = time.monotonic()
            if not row.update(due_at=timezone.now() + LEASE, files=done, files_known=known):
                raise SiteCopy.DoesNotExist

    try:
        copy = row.select_related("league").get()
        as_of = latest_change(copy.league)
        archive, files = zipped(site_files(copy.league, home=copy.home, progress=progress))
    except SiteCopy.DoesNotExist:
        # Another worker has finished it, or it has been replaced.
        return
    except Refusal as refusal:
        with translation.override(copy.league.language):
            row.update(due_at=None, error=sentence(refusal.message))
    else:
        row.update(due_at=None, archive=archive, files=files, as_of=as_of, made_at=timezone.now())
