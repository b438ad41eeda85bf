from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubsite.lookups import visible_league
from clubsite.pages.base import league_response, page
from clubsite.static_copy import is_static_copy
from league.queries.access import leagues_visible_to
from league.queries.results import round_results
from league.queries.seasons import newest_first, next_round
from league.queries.standings import standings_of_each
from races.web.queries import on_show


@page
def site_page(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/site.html", {"leagues": leagues_visible_to(request.user)})


@page
def league_page(request: HttpRequest, league: str) -> HttpResponse:
    found = visible_league(request.user, league)
    seasons = newest_first(found.seasons.all())
    races_on = [] if is_static_copy() else on_show(found).select_related("race__round__circuit")
    if not seasons:
        return league_response(request, "league", found, races_on=races_on)
    history = standings_of_each(seasons)
    # The season being raced, even if the next one has been set up already.
    current, snapshot = min(history, key=lambda pair: (pair[0].is_closed, not pair[1]["drivers"]))
    last = current.rounds.filter(number=snapshot["as_of_round"] or 0).first()
    return league_response(
        request,
        "league",
        found,
        races_on=races_on,
        current=current,
        snapshot=snapshot,
        last_round=last,
        last_heats=round_results(last) if last else [],
        next_round=None if current.is_closed else next_round(current),
        history=history,
    )
