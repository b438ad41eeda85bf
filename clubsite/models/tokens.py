from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league import limits
from league.actors import Actor, ActorKind
from league.models import League
from league.models.base import Identified


class Token(Identified):
    """A script's key to read or change one league. Only the digest of its secret is stored."""

    class Access(models.TextChoices):
        READ = "read", _("Read")
        WRITE = "write", _("Read and write")

    league = models.ForeignKey(League, models.CASCADE, "tokens")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    access = models.CharField(max_length=5, choices=Access.choices)
    digest = models.CharField(max_length=64, unique=True)
    # The secret's last characters, by which its holder can tell it from the others.
    ending = models.CharField(max_length=4)
    issued_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    @property
    def actor(self) -> Actor:
        return Actor(ActorKind.TOKEN, self.name)


class Receipt(models.Model):
    """The response to a write with an Idempotency-Key, saved in the write's transaction."""

    token = models.ForeignKey(Token, models.CASCADE, "receipts")
    key = models.CharField(max_length=255)
    request_digest = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField()
    # Text, since PostgreSQL's JSON type would reorder the keys.
    body = models.TextField(blank=True)
    etag = models.CharField(max_length=80, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("token", "key"), name="key_used_once"),)

    def __str__(self) -> str:
        return self.key
