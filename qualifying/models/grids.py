from django.db import models
from django.utils.translation import gettext_lazy as _

from qualifying.models.sessions import Runner, Session
from qualifying.rules.places import Reason, because


class Override(models.Model):
    """A driver put in another place. It is applied afresh whenever the order is worked out."""

    class Order(models.TextChoices):
        RUNNING = "running", _("Running order")
        GRID = "grid", _("Grid")

    runner = models.ForeignKey(Runner, models.CASCADE, "overrides")
    order = models.CharField(max_length=10, choices=Order.choices)
    # Empty for the back of the grid.
    place = models.PositiveSmallIntegerField(null=True)
    # Both are empty for a late arrival, which needs no decision.
    author = models.CharField(max_length=150, blank=True)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("runner", "order"), name="moved_once"),)

    def __str__(self) -> str:
        return f"{self.runner} to {self.place}"

    @property
    def why(self) -> Reason:
        if self.reason:
            return because("moved", author=self.author, reason=self.reason)
        return because("late")


class GridSlot(models.Model):
    """One place of the grid as it was last stored. From the start of the race on, this is it."""

    session = models.ForeignKey(Session, models.CASCADE, "slots")
    runner = models.OneToOneField(Runner, models.CASCADE, related_name="grid_slot")
    position = models.PositiveSmallIntegerField()
    # The figures that the reasons speak of. A lap that is corrected after the start leaves them.
    total = models.PositiveIntegerField(null=True)
    time = models.PositiveIntegerField(null=True)
    reasons = models.JSONField()

    class Meta:
        ordering = ("position",)
        constraints = (
            models.UniqueConstraint(fields=("session", "position"), name="one_car_a_slot"),
        )

    def __str__(self) -> str:
        return f"{self.position} {self.runner}"
