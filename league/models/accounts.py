from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from league.actors import Actor, ActorKind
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
    """Makes a user a commissioner of a league."""

    league = models.ForeignKey(League, models.CASCADE, "memberships")
    user = models.ForeignKey(User, models.CASCADE, "memberships")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("league", "user"), name="member_once"),)

    def __str__(self) -> str:
        return f"{self.user} ({self.league})"


class SignInLink(models.Model):
    """Signs its user in, once. With no user, it creates the site's first commissioner."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, "+", null=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user} until {self.expires_at}"
