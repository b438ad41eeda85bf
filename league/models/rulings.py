from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.base import Identified, PointsField
from league.models.people import AboutCompetitor, names_one_competitor
from league.models.results import Heat
from league.models.rounds import Round
from league.models.seasons import Season


class Ruling(Identified, AboutCompetitor):
    """A stewards' decision. It names who and where, never a row, so it survives corrections."""

    class Effect(models.TextChoices):
        ADJUST = "adjust", _("Points added or taken away")
        DISQUALIFY = "disqualify", _("Disqualification")
        PLACES_LOST = "places_lost", _("Places lost")
        NO_POINTS = "no_points", _("No points")
        INELIGIBLE = "ineligible", _("Ineligible")
        EXCLUDE = "exclude", _("Excluded from the championship")
        GRID_PENALTY = "grid_penalty", _("Grid penalty")
        RACE_BAN = "race_ban", _("Race ban")
        WARNING = "warning", _("Warning")

    season = models.ForeignKey(Season, models.PROTECT, "rulings")
    effect = models.CharField(max_length=20, choices=Effect.choices)
    round = models.ForeignKey(Round, models.PROTECT, "rulings", null=True, blank=True)
    heat = models.ForeignKey(Heat, models.PROTECT, "rulings", null=True, blank=True)
    points = PointsField(null=True, blank=True)
    places = models.PositiveSmallIntegerField(null=True, blank=True)
    reason = models.TextField(blank=True)
    author = models.CharField(max_length=150)
    issued_at = models.DateTimeField()
    # A later scoring file may take back what an earlier one brought, and nothing else.
    follows_file = models.BooleanField(default=False)
    withdrawn_at = models.DateTimeField(null=True)
    withdrawn_by = models.CharField(max_length=150, blank=True)
    withdrawal_reason = models.TextField(blank=True)

    class Meta:
        verbose_name = _("ruling")
        verbose_name_plural = _("rulings")
        ordering = ("pk",)
        constraints = (names_one_competitor("ruling_names_one"),)

    def __str__(self) -> str:
        return f"{self.get_effect_display()}: {self.competitor}"


CHANGES_ORDER = frozenset({Ruling.Effect.DISQUALIFY, Ruling.Effect.PLACES_LOST})
TAKES_PLACES = frozenset({Ruling.Effect.PLACES_LOST, Ruling.Effect.GRID_PENALTY})
NEEDS_ROUND = CHANGES_ORDER | {Ruling.Effect.GRID_PENALTY, Ruling.Effect.RACE_BAN}
WHOLE_ROUND = frozenset({Ruling.Effect.NO_POINTS, Ruling.Effect.INELIGIBLE, Ruling.Effect.RACE_BAN})
