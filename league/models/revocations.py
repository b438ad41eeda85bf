from django.db import models
from django.utils import timezone


class Revocation(models.Model):
    """Something that was taken away on purpose, and that no backup or copy may bring back.

    It has no foreign key, so it outlives its league, and a restore carries it over.
    """

    class Kind(models.TextChoices):
        """What was revoked. Each label says what its key is."""

        LINK = "link", "the digest of a private link's secret"
        TOKEN = "token", "a token's public id"
        WEBHOOK = "webhook", "a webhook's public id"
        COMMISSIONER = "commissioner", "a league's public id, and an account's key"
        PUBLIC = "public", "the public id of a league that was made private"
        CONNECTIONS = "connections", "the public id of a league that switched tokens off"
        NAME = "name", "the public id of a player, driver or team that was erased"

    kind = models.CharField(max_length=20, choices=Kind.choices)
    key = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("kind", "key"), name="revoked_once"),)

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
