from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.cars import STANDARD
from engine.laps import Failure, NotedLap
from engine.tyres import Tyres
from league import limits
from league.models.base import Identified
from qualifying.models.sessions import Runner
from qualifying.rules.places import Reason, because
from qualifying.wording import FAILURE_NAMES, TYRE_NAMES


class Lap(Identified):
    """What was noted of a lap. Its penalties and its total are worked out when it is read."""

    class Ruled(models.TextChoices):
        VOID = "void", _("Void")
        # Void, and the driver is called again.
        RERUN = "rerun", _("To be rerun")
        REINSTATED = "reinstated", _("Reinstated")

    VOIDED = (Ruled.VOID, Ruled.RERUN)

    runner = models.ForeignKey(Runner, models.PROTECT, "laps")
    # 1 for the session's first lap, 2 for the next.
    run = models.PositiveSmallIntegerField()
    begun_at = models.DateTimeField(default=timezone.now)
    finished = models.BooleanField(default=True)
    # The car that it was run in. A rerun may be on other tyres.
    tyres = models.CharField(max_length=4, choices=TYRE_NAMES, default=Tyres.HARD.value)
    engine = models.PositiveSmallIntegerField(default=STANDARD.engine)
    rolls = models.PositiveSmallIntegerField(null=True)
    overshot = models.PositiveSmallIntegerField(default=0)
    penalties = models.PositiveSmallIntegerField(null=True)
    time = models.PositiveIntegerField(null=True)
    failure = models.CharField(max_length=10, choices=FAILURE_NAMES, blank=True)
    top_rolls = models.PositiveSmallIntegerField(default=0)
    debris_crossed = models.PositiveSmallIntegerField(default=0)
    engine_rolls = models.JSONField(default=list)
    debris_rolls = models.JSONField(default=list)
    # The public ids of the laps that left the debris which it crossed or rolled for.
    debris_met = models.JSONField(default=list)
    # Where its blown engine left debris, in the marshal's words.
    debris_at = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    by_bot = models.BooleanField(default=False)
    marshal = models.CharField(max_length=limits.NAME_LENGTH, blank=True)

    ruled = models.CharField(max_length=10, choices=Ruled.choices, blank=True)
    ruled_by = models.CharField(max_length=150, blank=True)
    reason = models.TextField(blank=True)
    pardoned = models.BooleanField(default=False)

    # For a lap from a marshal's page: the name that the page gave it, and every tap.
    tap_key = models.CharField(max_length=32, blank=True)
    taps = models.JSONField(default=list)
    # The desk has changed it since, so the taps no longer say what it is.
    sealed = models.BooleanField(default=False)

    class Meta:
        ordering = ("run", "pk")
        constraints = (
            models.UniqueConstraint(
                fields=("runner",),
                condition=Q(ruled__in=("", "reinstated")),
                name="one_standing_lap",
            ),
            models.UniqueConstraint(
                fields=("runner", "tap_key"), condition=~Q(tap_key=""), name="tapped_lap_once"
            ),
        )

    def __str__(self) -> str:
        return f"{self.runner}, run {self.run}"

    @property
    def stands(self) -> bool:
        return self.ruled not in self.VOIDED

    @property
    def tyres_name(self) -> str:
        return str(TYRE_NAMES[self.tyres])

    @property
    def dice_rolled(self) -> int:
        return len(self.engine_rolls) + len(self.debris_rolls)

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return (
            (because(self.ruled, author=self.ruled_by, reason=self.reason),) if self.ruled else ()
        )

    @property
    def noted(self) -> NotedLap:
        return NotedLap(
            run=self.run,
            rolls=self.rolls,
            overshot=self.overshot,
            penalties=self.penalties,
            time=self.time,
            failure=Failure(self.failure) if self.failure else None,
            tyres=Tyres(self.tyres),
            engine=self.engine,
            top_rolls=self.top_rolls,
            debris_crossed=self.debris_crossed,
            engine_rolls=tuple(self.engine_rolls),
            debris_rolls=tuple(self.debris_rolls),
            pardoned=self.pardoned,
        )
