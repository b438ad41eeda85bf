"""Stored title odds, which are shown only while they are up to date."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from league.models import Change, Season, StoredOdds


def current_odds(season: Season, basis: str) -> StoredOdds | None:
    """Return the stored odds, or None until a job catches up. They are too slow for a request."""
    return StoredOdds.objects.filter(season=season, basis=basis).first()


def seasons_pending_odds() -> QuerySet[Season]:
    """Return the open seasons whose league has changed since their odds were checked."""
    unseen = Change.objects.filter(league=OuterRef("league"), pk__gt=OuterRef("seen"))
    return (
        Season.objects.filter(league__shows_odds=True, closed_at=None)
        .filter(Q(odds__taken_until=None) | Q(odds__taken_until__lt=timezone.now()))
        .annotate(seen=Coalesce("odds__last_change", 0))
        .filter(Q(odds=None) | Exists(unseen))
    )
