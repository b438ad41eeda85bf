from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.actors import ActorKind
from league.models.accounts import User
from league.models.leagues import League
from league.models.seasons import Season


class Change(models.Model):
    """One entry in a league's log: the audit trail, and the list of work that jobs still owe."""

    class Code(models.TextChoices):
        """Each label is a template for the entry's arguments."""

        LEAGUE_CREATED = "league_created", _("Created the league %(name)s")
        LEAGUE_CHANGED = "league_changed", _("Changed the settings of %(name)s")
        COMMISSIONER_ADDED = "commissioner_added", _("Made %(name)s a commissioner")
        COMMISSIONER_REMOVED = "commissioner_removed", _("Removed the commissioner %(name)s")
        ADDED = "added", _("Added %(name)s")
        CHANGED = "changed", _("Changed %(name)s")
        RENAMED = "renamed", _("Renamed %(old)s to %(name)s")
        MERGED = "merged", _("Merged %(old)s into %(name)s")
        DELETED = "deleted", _("Deleted %(name)s")
        SEASON_CREATED = "season_created", _("Started the season %(name)s")
        SEASON_CLOSED = "season_closed", _("Closed the season")
        SEASON_REOPENED = "season_reopened", _("Reopened the season: %(reason)s")
        SCORING_CHANGED = "scoring_changed", _("Changed the scoring")
        TOTALS_CHANGED = "totals_changed", _("Changed the club's own totals")
        ENTRIES_CHANGED = "entries_changed", _("Changed the entries of %(names)s")
        ROUND_ADDED = "round_added", _("Added round %(round)s")
        ROUND_CHANGED = "round_changed", _("Changed round %(round)s")
        ROUND_MOVED = "round_moved", _("Moved round %(old)s to number %(round)s")
        ROUND_POSTPONED = "round_postponed", _("Postponed round %(round)s")
        ROUND_CANCELLED = "round_cancelled", _("Cancelled round %(round)s")
        ROUND_REINSTATED = "round_reinstated", _("Put round %(round)s back on the calendar")
        ROUND_SHORTENED = "round_shortened", _("Shortened round %(round)s")
        ROUND_DELETED = "round_deleted", _("Deleted round %(round)s")
        DRAFT_STARTED = "draft_started", _("Started a draft result of round %(round)s")
        DRAFT_DISCARDED = "draft_discarded", _("Discarded the draft result of round %(round)s")
        RESULT_PUBLISHED = "result_published", _("Published the result of round %(round)s")
        RESULT_CORRECTED = "result_corrected", _("Corrected round %(round)s: %(reason)s")
        RESULT_WITHDRAWN = (
            "result_withdrawn",
            _("Withdrew the result of round %(round)s: %(reason)s"),
        )
        RULING_ISSUED = "ruling_issued", _("Ruled on %(name)s: %(reason)s")
        RULING_WITHDRAWN = "ruling_withdrawn", _("Withdrew a ruling on %(name)s: %(reason)s")

    league = models.ForeignKey(League, models.CASCADE, "changes", verbose_name=_("league"))
    season = models.ForeignKey(
        Season, models.SET_NULL, "changes", null=True, verbose_name=_("season")
    )
    # No choices: a new kind of entry should not need a migration.
    code = models.CharField(max_length=40)
    arguments = models.JSONField(default=dict)
    actor_kind = models.CharField(max_length=10, choices=[(k.value, k.value) for k in ActorKind])
    actor_name = models.CharField(_("who"), max_length=150)
    user = models.ForeignKey(User, models.SET_NULL, "+", null=True)
    made_at = models.DateTimeField(_("when"), default=timezone.now)
    # When a job should next hand this entry to the handlers. Empty once that has been done.
    due_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        verbose_name = _("change")
        verbose_name_plural = _("change log")
        ordering = ("-pk",)
        indexes = (
            models.Index(
                fields=("due_at",), condition=Q(due_at__isnull=False), name="owed_changes"
            ),
        )

    def __str__(self) -> str:
        return str(self.Code(self.code).label % self.arguments)
