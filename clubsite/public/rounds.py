"""The calendar, each round's result with its earlier versions, and the rulings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from clubsite.public.base import page, season_response
from clubsite.ui.lookups import visible_season
from clubsite.ui.static_copy import is_static_copy
from league.models import Heat
from league.queries.results import classify, public_versions, round_results, winners
from league.queries.rulings import season_rulings
from league.queries.seasons import calendar
from qualifying.queries.night import Night
from races.replays import published_races
from races.web.queries import web_races


@page
def calendar_page(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = visible_season(request.user, league, season)
    won = winners(found)
    rounds = [(round_, won.get(round_.number, [])) for round_ in calendar(found)]
    return season_response(request, "calendar", found, rounds=rounds)


@page
def round_page(request: HttpRequest, league: str, season: str, round_id: str) -> HttpResponse:
    found = visible_season(request.user, league, season)
    round_ = get_object_or_404(found.rounds.select_related("circuit"), public_id=round_id)
    on_the_web = [] if is_static_copy() else list(web_races().filter(race__round=round_))
    heats = round_results(round_)
    return season_response(
        request,
        "round",
        found,
        round=round_,
        heats=heats,
        is_raced=any(heat.published for heat in heats),
        replay=published_races().filter(round=round_).first(),
        races_on=[web for web in on_the_web if web.is_under_way],
        races_ended=[web for web in on_the_web if not web.is_under_way],
        has_night=Night(Heat.main(round_)).has_orders,
        rulings=season_rulings(found).filter(round=round_),
        multiplier=found.scoring.drivers.multipliers.get(round_.number),
        is_scored=round_.number not in found.scoring.drivers.skip_rounds,
        earlier=found.rounds.filter(number__lt=round_.number).last(),
        later=found.rounds.filter(number__gt=round_.number).first(),
    )


@page
def version_page(
    request: HttpRequest, league: str, season: str, heat_id: str, number: int
) -> HttpResponse:
    found = visible_season(request.user, league, season)
    versions = public_versions().filter(heat__round__season=found).select_related("heat__round")
    version = get_object_or_404(versions, heat__public_id=heat_id, number=number)
    rows = classify(found, version.rows.all(), ruled=False)
    return season_response(request, "version", found, version=version, rows=rows)


@page
def rulings_page(request: HttpRequest, league: str, season: str) -> HttpResponse:
    found = visible_season(request.user, league, season)
    return season_response(request, "rulings", found, rulings=season_rulings(found).reverse())
