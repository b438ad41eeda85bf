from django.db import models
from django.db.models import F, Q

from league.models.base import Identified
from league.models.people import Driver, Player, Team
from league.models.rounds import Round
from league.models.seasons import Season


class TeamEntry(models.Model):
    """A team in one season, and who owns it then. Rows are in order of entry."""

    season = models.ForeignKey(Season, models.CASCADE, "team_entries")
    team = models.ForeignKey(Team, models.CASCADE, "team_entries")
    owner = models.ForeignKey(Player, models.PROTECT, "team_entries", null=True, blank=True)
    # False for a team that was taken over, and is to be treated as new.
    keeps_rank = models.BooleanField(default=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=("season", "team"), name="team_entered_once"),
        )

    def __str__(self) -> str:
        return f"{self.team} in {self.season}"


class Entry(Identified):
    """A driver's seat over an unbroken run of rounds. No two of a driver's entries overlap."""

    season = models.ForeignKey(Season, models.CASCADE, "entries")
    driver = models.ForeignKey(Driver, models.CASCADE, "entries")
    team = models.ForeignKey(Team, models.SET_NULL, "entries", null=True, blank=True)
    # Empty where the team's owner plays the driver.
    player = models.ForeignKey(Player, models.PROTECT, "entries", null=True, blank=True)
    # Rewritten from the rounds' own line-ups. Where the calendar has no round yet, these say who
    # will be in it.
    first_round = models.PositiveSmallIntegerField(default=1)
    last_round = models.PositiveSmallIntegerField(null=True, blank=True)
    reserve = models.BooleanField(default=False)
    # For its own rounds only, as a loan is. It never spreads to a round next to them.
    temporary = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.CheckConstraint(
                condition=Q(last_round=None) | Q(last_round__gte=F("first_round")),
                name="entry_ends_after_it_starts",
            ),
        )

    def __str__(self) -> str:
        return f"{self.driver} in {self.season}"


class RoundEntry(models.Model):
    """A driver's place in one round's line-up, which fills in its desk and its result sheets."""

    round = models.ForeignKey(Round, models.CASCADE, "line_up")
    driver = models.ForeignKey(Driver, models.CASCADE, "+")
    entry = models.ForeignKey(Entry, models.CASCADE, "+")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("round", "driver"), name="one_seat_in_a_round"),
        )

    def __str__(self) -> str:
        return f"{self.driver} in {self.round}"
