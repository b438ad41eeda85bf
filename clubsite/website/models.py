from django.db import models
from django.utils import timezone

from league.models import League


class SiteCopy(models.Model):
    """A league's latest static copy. One that is neither pending nor made has failed."""

    league = models.OneToOneField(League, models.CASCADE, related_name="+")
    # The address of the folder that it will be uploaded to, if that is known.
    home = models.CharField(max_length=200, blank=True)
    # When a job should next take it. Empty once that is over.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    files = models.PositiveIntegerField(default=0)
    files_known = models.PositiveIntegerField(default=0)
    made_at = models.DateTimeField(null=True)
    # The league's latest change when it was begun.
    as_of = models.PositiveBigIntegerField(default=0)
    # In the database, since a worker may share no disk with the web server.
    archive = models.BinaryField(default=b"")
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.league.slug}-site.zip"
