"""Keeps the stored standings up with their seasons."""

from django.db import transaction
from django.utils import timezone

from league.models import Change, Season, StoredStandings
from league.queries.standings import season_facts, seasons_behind
from league.snapshots.build import build_snapshot


def store_overdue(change: Change) -> None:
    """Store the standings that are behind in a change's league. One of `CHANGE_HANDLERS`."""
    for season in seasons_behind().filter(league=change.league_id):
        store_standings(season=season)


def store_standings(*, season: Season) -> None:
    """Store the tables under the revision that `season` was read at, unless a later one is there.

    The facts are read after that revision, so at worst they are newer than their label, and
    then another job is on its way.
    """
    values = {
        "revision": season.revision,
        "snapshot": build_snapshot(season_facts(season)),
        "computed_at": timezone.now(),
    }
    with transaction.atomic():
        if Season.objects.filter(pk=season.pk).exists():
            StoredStandings.objects.get_or_create(season_id=season.pk, defaults=values)
            older = StoredStandings.objects.filter(season=season, revision__lt=season.revision)
            older.update(**values)
