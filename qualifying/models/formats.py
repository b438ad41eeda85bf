from django.db import models
from django.utils.translation import gettext_lazy as _

from engine.rules import GridMethod, RuleSet, read_rules
from league.models import Season
from qualifying.rules.pits import PitOrder

GRID_METHOD_NAMES = {
    GridMethod.TIMED_LAP.value: _("A timed lap"),
    GridMethod.D20.value: _("A d20 each"),
    GridMethod.REVERSED_STANDINGS.value: _("Reversed standings"),
    GridMethod.TYPED.value: _("Typed in"),
}
PIT_ORDER_NAMES = {
    PitOrder.LAST_SEASON.value: _("Last season's championship"),
    PitOrder.STANDINGS.value: _("Current standings"),
    PitOrder.REVERSED_STANDINGS.value: _("Reversed standings"),
    PitOrder.DRAW.value: _("A draw"),
}


class Format(models.Model):
    """How a season races. One that has no row yet follows the season before it."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="format")
    # In the shape of `engine.rules.write_rules`.
    rules = models.JSONField(default=dict)
    pit_order = models.CharField(
        max_length=20, choices=PIT_ORDER_NAMES, default=PitOrder.LAST_SEASON.value
    )
    # With no past at all, the running order is a draw instead of the order of entry.
    draws_first_order = models.BooleanField(default=False)
    # Whether a driver whom someone else plays keeps the points.
    stand_ins_score = models.BooleanField(default=True)
    # On the web, whether the server times qualifying laps. If not, no lap has a time.
    web_stopwatch = models.BooleanField(default=True)
    readings_confirmed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.season}: {self.rule_set.name}"

    @property
    def rule_set(self) -> RuleSet:
        return read_rules(self.rules)
