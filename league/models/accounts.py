from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league import limits
from league.actors import Actor, ActorKind
from league.models.base import Identified
from league.models.leagues import League


class User(AbstractUser):
    """A commissioner. A superuser owns the site, and can open every league on it."""

    is_staff = models.BooleanField(_("may use the panel"), default=True)

    class Meta:
        verbose_name = _("commissioner")
        verbose_name_plural = _("commissioners")

    @property
    def actor(self) -> Actor:
        return Actor(ActorKind.USER, (self.get_full_name() or self.username)[:150], self.pk)


class Membership(models.Model):
    """A user's place as a commissioner of a league."""

    league = models.ForeignKey(League, models.CASCADE, "memberships")
    user = models.ForeignKey(User, models.CASCADE, "memberships")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("league", "user"), name="member_once"),)

    def __str__(self) -> str:
        return f"{self.user} ({self.league})"


class SignInLink(models.Model):
    """A link that signs its user in, once. With no user, it creates the first commissioner."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, "+", null=True)
    # It was sent for a forgotten password, so a new one must be chosen.
    resets = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user} until {self.expires_at}"


class Invitation(Identified):
    """A single-use invitation to be a commissioner. It names no account, so it can open none."""

    league = models.ForeignKey(League, models.CASCADE, "invitations")
    invited_by = models.ForeignKey(User, models.CASCADE, "+")
    # Who it is meant for, to tell it from the others.
    name = models.CharField(max_length=limits.NAME_LENGTH)
    email = models.EmailField(blank=True)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name


class QueuedEmail(models.Model):
    """An email to be sent: an invitation, or else a reset for whoever has the address.

    It holds no secret. The job that sends it makes one.
    """

    email = models.EmailField()
    invitation = models.OneToOneField(
        Invitation, models.CASCADE, related_name="queued_email", null=True
    )
    language = models.CharField(max_length=10)
    # What its link starts with.
    site_address = models.CharField(max_length=300)
    due_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"email {self.pk}"


class ThrottleCounter(models.Model):
    """A count of tries at something throttled, stored where every web process can see it."""

    # A keyed hash, since people type passwords into the box for their username.
    key = models.CharField(max_length=64, primary_key=True)
    tries = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.tries} until {self.expires_at}"
