import datetime as dt

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from league.models import Driver, Heat, Team
from league.models.people import AboutCompetitor, names_one_competitor


class PitDraft(models.Model):
    """A heat's choice of stands, at the table or in windows over the days before."""

    heat = models.OneToOneField(Heat, models.CASCADE, related_name="pit_draft")
    stands = models.PositiveSmallIntegerField()
    exit_at_first = models.BooleanField(default=False)
    opens_at = models.DateTimeField()
    # Empty at the table, where nobody has a deadline.
    window_hours = models.PositiveSmallIntegerField(null=True)
    # The order is stored from then on.
    opened = models.BooleanField(default=False)
    # When a job last looked at its clock. A long gap means that the server was off.
    watched_at = models.DateTimeField()
    # What the links in its reminders start with.
    site_address = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return str(self.heat.round)

    @property
    def window(self) -> dt.timedelta | None:
        return dt.timedelta(hours=self.window_hours) if self.window_hours else None


class PitTurn(AboutCompetitor):
    """A team's turn to choose, or a driver's if they have no team, and the stand that it led to."""

    class How(models.TextChoices):
        PICKED = "picked", _("Chosen")
        PREFERENCE = "preference", _("By preference")
        DEADLINE = "deadline", _("Deadline missed")
        LATE = "late", _("Arrived late")
        LEFT_OVER = "left_over", _("Not chosen")
        REASSIGNED = "reassigned", _("Reassigned")

    draft = models.ForeignKey(PitDraft, models.CASCADE, "turns")
    number = models.PositiveSmallIntegerField()
    reasons = models.JSONField()
    deadline = models.DateTimeField(null=True)
    # It is this turn that the choice waits for.
    is_due = models.BooleanField(default=False)
    # The choice went past it while it was absent.
    passed = models.BooleanField(default=False)
    stand = models.PositiveSmallIntegerField(null=True)
    # 0 for the first on its stand, 1 for the second. Two picks at once cannot take the same.
    berth = models.PositiveSmallIntegerField(null=True)
    how = models.CharField(max_length=10, choices=How.choices, blank=True)
    # What it held before it was marked absent, to be given back if it turns up.
    former_stand = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ("number",)
        constraints = (
            names_one_competitor("turn_names_one"),
            models.UniqueConstraint(fields=("draft", "number"), name="turn_number_once"),
            models.UniqueConstraint(fields=("draft", "team"), name="team_has_one_stand"),
            models.UniqueConstraint(fields=("draft", "driver"), name="driver_has_one_stand"),
            models.UniqueConstraint(fields=("draft", "stand", "berth"), name="berth_taken_once"),
            models.UniqueConstraint(
                fields=("draft",), condition=Q(is_due=True), name="one_turn_is_due"
            ),
        )

    def __str__(self) -> str:
        return f"{self.number} {self.competitor}"


class PitPreference(AboutCompetitor):
    """The stands that a team would like, best first. Only its own players see them."""

    draft = models.ForeignKey(PitDraft, models.CASCADE, "preferences")
    driver = models.ForeignKey(Driver, models.CASCADE, "+", null=True)
    team = models.ForeignKey(Team, models.CASCADE, "+", null=True)
    stands = models.JSONField()

    class Meta:
        constraints = (
            names_one_competitor("preference_names_one"),
            models.UniqueConstraint(fields=("draft", "team"), name="team_prefers_once"),
            models.UniqueConstraint(fields=("draft", "driver"), name="driver_prefers_once"),
        )

    def __str__(self) -> str:
        return f"{self.competitor}: {self.stands}"


class PitNotice(models.Model):
    """A pending email about a turn. The row goes once it is sent, or is of no more use."""

    turn = models.ForeignKey(PitTurn, models.CASCADE, "notices")
    player = models.ForeignKey("league.Player", models.CASCADE, "+")
    is_reminder = models.BooleanField()
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("turn", "player", "is_reminder"), name="notice_once"),
        )

    def __str__(self) -> str:
        return f"{self.turn} at {self.due_at}"
