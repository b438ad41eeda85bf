"""Feeds are read by programs, so they use the league's language and not the request's."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from clubsite.public.base import page
from clubsite.public.feeds.calendars import round_events, write_calendar
from clubsite.public.feeds.results import write_results
from clubsite.ui.addresses import site_address
from clubsite.ui.lookups import visible_league, visible_season
from league.models import League

CALENDAR = "text/calendar"
ATOM = "application/atom+xml"


def feed_response(league: League, kind: str, write: Callable[[], bytes]) -> HttpResponse:
    with translation.override(league.language), timezone.override(league.time_zone):
        body = write()
    return HttpResponse(
        body, f"{kind}; charset=utf-8", headers={"Content-Language": league.language}
    )


@page
def league_calendar(request: HttpRequest, league: str) -> HttpResponse:
    found, site = visible_league(request.user, league), site_address(request)
    return feed_response(
        found,
        CALENDAR,
        lambda: write_calendar(found.name, round_events(found, found.seasons.all(), site)),
    )


@page
def season_calendar(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found, site = visible_season(request.user, league, season), site_address(request)
    name = f"{found.league.name} · {found.name}"
    return feed_response(
        found.league,
        CALENDAR,
        lambda: write_calendar(name, round_events(found.league, [found], site)),
    )


@page
def results(request: HttpRequest, league: str) -> HttpResponse:
    found, site = visible_league(request.user, league), site_address(request)
    return feed_response(found, ATOM, lambda: write_results(found, site, site + request.path))
