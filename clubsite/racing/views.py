"""The two ways in: a spectator's address, and a player's link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from clubsite.lookups import visible_league
from clubsite.pages.base import page
from races.web.people import person_for
from races.web.queries import web_races
from races.web.scene import watching


@page
def watch(request: HttpRequest, league: str, race_id: str) -> HttpResponse:
    found = visible_league(request.user, league)
    web = get_object_or_404(web_races(), race__league=found, race__public_id=race_id)
    return render(request, "racing/race.html", {"league": found, "scene": watching(web)})


@never_cache
def race(request: HttpRequest, secret: str, race_id: str) -> HttpResponse:
    web = get_object_or_404(web_races(), race__public_id=race_id)
    if not (person := person_for(web, secret)):
        raise Http404
    context = {"league": web.race.league, "scene": watching(web, person)}
    return render(request, "racing/race.html", context)
