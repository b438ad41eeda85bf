from django.db import models

from league.models.seasons import Season


class StoredOdds(models.Model):
    """Title odds as a job last worked them out. They are shown only while their basis holds."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="odds")
    # Of `league.queries.outlook.basis`: the season's revision, its line-up and its open heats.
    basis = models.CharField(max_length=80, blank=True)
    # The league's latest change when the basis was last checked.
    last_change = models.PositiveBigIntegerField(default=0)
    # When a worker's lease on them ends.
    taken_until = models.DateTimeField(null=True)
    endings = models.PositiveIntegerField(default=0)
    # By table, and then by name.
    chances = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "stored odds"

    def __str__(self) -> str:
        return f"{self.season} at {self.basis}"
