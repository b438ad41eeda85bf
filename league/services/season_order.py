"""The order of a league's seasons: guessed at first, and then as the commissioner sets it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from league.actors import Actor
from league.models import Change, ClubTotal, League, ResultVersion, Round, Season
from league.queries.news import IMPORTED
from league.queries.seasons import league_seasons
from league.season_order import SeasonFacts, placed, respecting_follows
from league.services.changes import lock_league, lock_season, record
from league.words import Refusal
from league.words import gettext_noop as _


@transaction.atomic
def order_seasons(*, league: League, seasons: Sequence[Season], actor: Actor) -> None:
    """Set the order, oldest first. From then on no date or import moves any of these."""
    lock_league(league)
    stored = {each.pk: each for each in league_seasons(league)}
    keys = [each.pk for each in seasons]
    if sorted(keys) != sorted(stored):
        raise Refusal("not_every_season", _("the order must name each of the seasons once."))
    for index, key in enumerate(keys):
        if (previous := stored[key].previous_id) in keys[index:]:
            template = _(
                "%(name)s follows %(previous)s, so it cannot come before it. Change “Follows” in "
                "the settings of %(name)s first."
            )
            names = {"name": stored[key].name, "previous": stored[previous].name}
            raise Refusal("against_follows", template, **names)
    _store(list(stored.values()), keys)
    league.seasons.update(is_placed_by_hand=True)
    record(league, actor, Change.Code.SEASONS_ORDERED)


@transaction.atomic
def move_season(*, season: Season, position: int, actor: Actor) -> None:
    """Give a season another place in the order, where 1 is the oldest."""
    lock_season(season, closed_too=True)
    order = [each for each in reversed(league_seasons(season.league)) if each != season]
    if not 1 <= position <= len(order) + 1:
        template = _("choose a number from 1 to %(last)s.")
        raise Refusal("no_such_place", template, last=len(order) + 1)
    order.insert(position - 1, season)
    order_seasons(league=season.league, seasons=order, actor=actor)
    season.refresh_from_db(fields=["position", "is_placed_by_hand"])


def place_season(season: Season, *, imported: bool = False) -> None:
    """Put a season where "Follows", its dates and its name suggest, unless it was placed by hand.

    A service calls this under the league's lock, when it has changed one of those. `imported`
    says that the season was blank until the file that has just been read.
    """
    seasons = league_seasons(season.league)[::-1]
    by_key = {each.pk: each for each in seasons}
    keys = respecting_follows(list(by_key), {each.pk: each.previous_id for each in seasons})
    if len(keys) > 1 and not by_key[season.pk].is_placed_by_hand:
        facts = _facts([by_key[key] for key in keys], season if imported else None)
        keys = [each.key for each in placed(facts, season.pk, today=timezone.localdate())]
    _store(seasons, keys)
    season.position = by_key[season.pk].position


def close_gaps(league: League) -> None:
    """Number the seasons from 1 again, after one is deleted."""
    seasons = league_seasons(league)[::-1]
    _store(seasons, [each.pk for each in seasons])


def _facts(seasons: Sequence[Season], imported: Season | None) -> list[SeasonFacts]:
    results = ResultVersion.objects.filter(heat__round=OuterRef("pk"))
    rounds = (
        Round.objects.filter(season__in=seasons)
        .exclude(status=Round.Status.CANCELLED)
        .annotate(is_imported=Exists(results.filter(IMPORTED)))
    )
    dates: defaultdict[int, list[dt.date]] = defaultdict(list)
    live = set()
    for key, date, is_imported in rounds.values_list("season", "date", "is_imported"):
        dates[key] += [date] if date else []
        if not is_imported:
            live.add(key)
    totals = ClubTotal.objects.filter(season__in=seasons, use=ClubTotal.Use.OFFICIAL)
    from_files = {*dates, *totals.values_list("season", flat=True)} - live
    return [
        SeasonFacts(
            each.pk,
            each.name,
            each.previous_id,
            dates.get(each.pk, ()),
            is_live=each.pk not in from_files,
            is_imported=each == imported,
        )
        for each in seasons
    ]


def _store(seasons: Sequence[Season], keys: Sequence[int]) -> None:
    positions = {key: position for position, key in enumerate(keys, start=1)}
    moved = [each for each in seasons if each.position != positions[each.pk]]
    for each in moved:
        each.position = positions[each.pk]
    Season.objects.bulk_update(moved, ["position"])
