"""Celery's jobs."""

from celery import shared_task
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from clubsite.website.copying.services import make_copy
from clubsite.website.models import SiteCopy
from league.services.upkeep import note_failure


@shared_task
def make_copies() -> None:
    """Make every static copy that is owed, or whose worker has gone quiet."""
    for copy in SiteCopy.objects.filter(due_at__lte=timezone.now()).order_by("pk"):
        try:
            make_copy(copy=copy)
        except (InterfaceError, OperationalError):
            # The database went away. The copy stays owed.
            raise
        except Exception as error:  # noqa: BLE001
            # The same pages would meet the same fault, so it is not tried again.
            note_failure(f"static copy {copy.pk}", error)
            SiteCopy.objects.filter(pk=copy.pk).update(due_at=None)
