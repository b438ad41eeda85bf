"""From an address to what a visitor may see. Anything else is a plain 404."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.conf import settings
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.utils.translation import get_language

from clubsite.static_copy import is_static_copy
from league.models import League, Season
from league.queries.access import Visitor, may_see
from league.queries.standings import standings
from league.snapshots.shapes import Snapshot

T = TypeVar("T")


def visible_league(visitor: Visitor, slug: str) -> League:
    league = get_object_or_404(League, slug=slug)
    if not may_see(visitor, league):
        raise Http404
    return league


def visible_season(visitor: Visitor, league: str, slug: str) -> Season:
    season = get_object_or_404(
        Season.objects.select_related("league"), league__slug=league, slug=slug
    )
    if not may_see(visitor, season.league):
        raise Http404
    return season


def cached(season: Season, name: str, make: Callable[[], T]) -> T:
    """Something made from a season's standings, kept until its league next changes."""
    edition = (settings.RELEASE, get_language(), is_static_copy())
    parts = (*edition, season.league.stamp, season.public_id, name)
    return cast(T, cache.get_or_set(":".join(map(str, parts)), make))


def shown_standings(season: Season, after: int | None) -> Snapshot:
    """Shared by the page and the API, since until its job has run each would work them out."""
    if after is not None:
        return standings(season, after=after)
    return cached(season, "standings", lambda: standings(season))


def revalidate_always(request: HttpRequest, response: HttpResponseBase) -> None:
    """Browsers check the ETag each time, and shared caches keep nothing behind a sign-in."""
    patch_cache_control(response, no_cache=True)
    if settings.SESSION_COOKIE_NAME in request.COOKIES:
        patch_cache_control(response, private=True)
