import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse

from league.actors import Actor, ActorKind
from league.models.people import Player
from league.models.rounds import Round


def new_secret() -> str:
    return secrets.token_urlsafe(18)


class PrivateLink(models.Model):
    """Acts with no account: for one player, or as a marshal of one round. Deleting revokes it."""

    # Kept as it is, since cards are printed again and reminders carry it.
    secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    player = models.OneToOneField(Player, models.CASCADE, related_name="link", null=True)
    round = models.OneToOneField(Round, models.CASCADE, related_name="link", null=True)

    class Meta:
        constraints = (
            models.CheckConstraint(
                condition=Q(player__isnull=True, round__isnull=False)
                | Q(player__isnull=False, round__isnull=True),
                name="link_has_one_holder",
            ),
        )

    def __str__(self) -> str:
        return str(self.holder)

    def get_absolute_url(self) -> str:
        return reverse("links:player" if self.player_id else "links:marshal", args=[self.secret])

    @property
    def holder(self) -> Player | Round:
        holder = self.player or self.round
        assert holder is not None, "a constraint requires one"
        return holder

    @property
    def actor(self) -> Actor:
        return Actor(ActorKind.LINK, self.player.name if self.player else "Marshal")
