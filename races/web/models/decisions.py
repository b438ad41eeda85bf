from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from races.web.models.races import WebRace
from races.web.models.seats import Seat


class Decision(models.Model):
    """One thing that a driver is asked. It is open until it is made, or withdrawn."""

    class Kind(models.TextChoices):
        CAR = "car", _("Build the car")
        LAP = "lap", _("Start the qualifying lap")
        TYRES = "tyres", _("Choose tyres for the race")
        GEAR = "gear", _("Choose a gear")
        MOVE = "move", _("Move the car")
        SLIPSTREAM = "slipstream", _("Take the slipstream, or stay")
        SERVICE = "service", _("Choose tyres and repairs")

    class By(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        ORDERS = "orders"
        CLOCK = "clock"
        NOBODY = "nobody"

    web = models.ForeignKey(WebRace, models.CASCADE, "decisions")
    # Counts the race's decisions. An answer names it, and so can be applied only once.
    turn = models.PositiveIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, "decisions")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    # Shared by the decisions of one turn in the race, or of one qualifying lap.
    spell = models.CharField(max_length=20)
    opens_spell = models.BooleanField(default=True)
    # While it is open, who is to make it. Afterwards, who did.
    by = models.CharField(max_length=10, choices=By.choices, default=By.PLAYER)
    deadline = models.DateTimeField(null=True)
    # When its player is to be told, and reminded. Each is emptied once that has been done.
    notice_at = models.DateTimeField(null=True)
    reminder_at = models.DateTimeField(null=True)
    option = models.CharField(max_length=60, blank=True)
    made_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("turn",)
        constraints = (
            models.UniqueConstraint(fields=("web", "turn"), name="turn_once"),
            models.UniqueConstraint(
                fields=("web", "seat"), condition=Q(made_at=None), name="one_open_decision"
            ),
        )

    def __str__(self) -> str:
        return f"{self.turn}: {self.kind}"
