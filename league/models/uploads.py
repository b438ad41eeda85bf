from django.db import models
from django.utils import timezone

from league.models.accounts import User
from league.models.base import Identified
from league.models.leagues import League


class Upload(Identified):
    """A file that waits between its preview and its import. The sweep removes old ones."""

    league = models.ForeignKey(League, models.CASCADE, "+")
    user = models.ForeignKey(User, models.CASCADE, "+")
    name = models.CharField(max_length=255)
    content = models.BinaryField()
    # The scoring file that came with it, as a checked document.
    scoring = models.JSONField(null=True)
    received_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
