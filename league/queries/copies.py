"""Which saved copies someone may bring back, and what that would undo."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from league.models import Change, SavedCopy, User
from league.queries.access import leagues_run_by


def copies_open_to(user: User) -> QuerySet[SavedCopy]:
    """Return the copies of the user's leagues, and the last of each deleted one that they ran."""
    of_deleted = Q(league=None, returns_with=None)
    if not user.is_superuser:
        of_deleted &= Q(pk__in=SavedCopy.objects.filter(commissioners=user).values("pk"))
    kept = SavedCopy.objects.filter(made_at__gte=timezone.now() - SavedCopy.KEPT_FOR)
    return kept.filter(Q(league__in=leagues_run_by(user)) | of_deleted).defer("archive")


def changes_since(copy: SavedCopy) -> QuerySet[Change]:
    """Return the entries that the copy's league has logged since, oldest first."""
    return Change.objects.filter(league=copy.league_id).order_by("pk")[copy.log_length :]
