"""Keeps the stored title odds up with their seasons."""

import zlib
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from league.models import Change, Season, StoredOdds
from league.processes import computer
from league.queries.outlook import basis, season_outlook
from league.titles.odds import Odds, title_odds

# How long a worker that has died or failed keeps a season from the others.
LEASE = timedelta(minutes=3)


def store_odds(*, season: Season) -> None:
    """Work the odds out again if their basis has changed. No lock is held while it computes.

    The latest change is read first, then the basis, then the facts. So at worst the odds are
    newer than their label, and then the season is still owed another run.
    """
    taken_until = timezone.now() + LEASE
    if not _take(season, taken_until):
        return
    changes = Change.objects.filter(league=season.league_id)
    values = {"last_change": changes.aggregate(last=Max("pk"))["last"] or 0}
    season.refresh_from_db()
    # A worker that outran its lease no longer matches, and so overwrites nothing.
    own = StoredOdds.objects.filter(season=season, taken_until=taken_until)
    if not own.filter(basis=(current := basis(season))).exists():
        odds = _work_out(season)
        values |= {"basis": current, "endings": odds.endings, "chances": odds.chances}
    own.update(taken_until=None, **values)


@transaction.atomic
def _take(season: Season, until: datetime) -> bool:
    if not Season.objects.filter(pk=season.pk).exists():
        return False
    StoredOdds.objects.get_or_create(season_id=season.pk)
    free = Q(taken_until=None) | Q(taken_until__lt=timezone.now())
    return bool(StoredOdds.objects.filter(free, season=season).update(taken_until=until))


def _work_out(season: Season) -> Odds:
    outlook = season_outlook(season).outlook
    if not outlook.rows or not outlook.rounds:
        return Odds(0, {})
    with computer() as compute:
        # Seeded by the season, so that the same facts give the same odds.
        odds: Odds = compute(title_odds, outlook, zlib.crc32(season.public_id.encode()))
    return odds
