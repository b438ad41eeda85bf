"""Celery's jobs."""

from celery import shared_task
from django.utils import timezone

from clubsite.website.copying.services import make_copy
from clubsite.website.models import SiteCopy


@shared_task
def make_copies() -> None:
    """Make every static copy that is pending, or whose worker has gone quiet."""
    for copy in SiteCopy.objects.filter(due_at__lte=timezone.now()).order_by("pk"):
        make_copy(copy=copy)
