"""Celery's jobs."""

import logging

from celery import shared_task
from django.utils import timezone

from clubsite.website.copying.services import make_copy
from clubsite.website.models import SiteCopy

logger = logging.getLogger(__name__)


@shared_task
def make_copies() -> None:
    """Make every static copy that is owed, or whose worker has gone quiet."""
    for copy in SiteCopy.objects.filter(due_at__lte=timezone.now()).order_by("pk"):
        try:
            make_copy(copy=copy)
        except Exception:
            # The same pages would meet the same fault, so it is not tried again.
            logger.exception("The static copy %s failed", copy.pk)
            SiteCopy.objects.filter(pk=copy.pk).update(due_at=None)
