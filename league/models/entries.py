from django.db import models
from django.db.models import F, Q

from league.models.base import Identified
from league.models.people import Driver, Player, Team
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
    """Who a driver drives for, over a run of rounds. It only fills in result sheets."""

    season = models.ForeignKey(Season, models.CASCADE, "entries")
    driver = models.ForeignKey(Driver, models.CASCADE, "entries")
    team = models.ForeignKey(Team, models.SET_NULL, "entries", null=True, blank=True)
    # Empty where the team's owner plays the driver.
    player = models.ForeignKey(Player, models.PROTECT, "entries", null=True, blank=True)
    first_round = models.PositiveSmallIntegerField(default=1)
    last_round = models.PositiveSmallIntegerField(null=True, blank=True)
    reserve = models.BooleanField(default=False)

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

    def covers(self, number: int) -> bool:
        return self.first_round <= number <= (self.last_round or number)
