"""Which results are news, and which are a league's history that was brought in from files."""

import datetime as dt
from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from league.models import Change, League, ResultVersion, Season
from league.queries.current import has_standings

# A first version corrects nothing, so only an import gives it a reason: the file's name.
IMPORTED = Q(number=1) & ~Q(reason="")

# How late an import may come and still be news, in a season that is behind another and in any.
_LATE_IN_A_PAST_SEASON = dt.timedelta(days=30)
_LATE_IN_ANY_SEASON = dt.timedelta(days=365)
# Files that come this soon after a season's first are taken to have come with it.
_ONE_SITTING = dt.timedelta(hours=12)


def history_heats(league: League) -> set[int]:
    """The keys of the heats whose result was imported long after its day, or into a past season."""
    firsts = ResultVersion.objects.filter(IMPORTED, heat__round__season__league=league)
    found = list(
        firsts.order_by("pk").values_list(
            "heat", "heat__round__season", "heat__round__date", "saved_at"
        )
    )
    if not found:
        return set()
    past, inserted = _earlier_seasons(league)
    began: dict[int, dt.datetime] = {}
    history = set()
    for heat, season, date, saved_at in found:
        is_first_sitting = saved_at - began.setdefault(season, saved_at) < _ONE_SITTING
        is_past = season in past or (season in inserted and is_first_sitting)
        late = _LATE_IN_A_PAST_SEASON if is_past else _LATE_IN_ANY_SEASON
        if saved_at.date() - date > late if date else is_past:
            history.add(heat)
    return history


def history_seasons(league: League) -> set[int]:
    """The keys of the seasons whose standings are history, even if they are only a final table."""
    published = ResultVersion.objects.filter(
        heat__round__season__league=league, state=ResultVersion.State.PUBLISHED
    )
    results = list(published.values_list("heat__round__season", "heat"))
    history = history_heats(league)
    past, inserted = _earlier_seasons(league)
    with_news = {season for season, heat in results if heat not in history}
    return {*past, *inserted, *(season for season, _heat in results)} - with_news


def cancellations(league: League) -> list[Change]:
    """The log's entries by which a round stopped counting, or began to count again."""
    codes = (Change.Code.ROUND_CANCELLED, Change.Code.ROUND_REINSTATED, Change.Code.ROUND_POSTPONED)
    cancelled: set[str] = set()
    found = []
    for change in league.changes.filter(code__in=codes).order_by("pk"):
        # Most postponements end no cancellation, and a cancelled round may get another reason.
        if (change.code == Change.Code.ROUND_CANCELLED) != (change.arguments["id"] in cancelled):
            cancelled ^= {change.arguments["id"]}
            found.append(change)
    return found


def _earlier_seasons(league: League) -> tuple[Collection[int], Collection[int]]:
    """The seasons before the current one, and those put before a season that was there first."""
    later = Season.objects.filter(league=league, position__gt=OuterRef("position"))
    seasons = league.seasons.annotate(
        is_past=Exists(later.filter(has_standings())),
        is_inserted=Exists(later.filter(pk__lt=OuterRef("pk"))),
    )
    found = list(seasons.values_list("pk", "is_past", "is_inserted"))
    return {key for key, past, _ in found if past}, {key for key, _, inserted in found if inserted}
