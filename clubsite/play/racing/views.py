"""The two ways in: a spectator's address, and a player's link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from clubsite.play.base import keep_private
from clubsite.play.racing.actions import act
from clubsite.play.racing.replies import Viewer, reply, wants_news
from clubsite.public.base import page
from league.queries.access import may_see
from league.words import Refusal
from races.web.models import WebRace
from races.web.people import person_for
from races.web.queries import for_polling


@page
def watch(request: HttpRequest, league: str, race_id: str) -> HttpResponse:
    web = get_object_or_404(for_polling(), race__league__slug=league, race__public_id=race_id)
    if not may_see(request.user, web.race.league):
        raise Http404
    return reply(request, web, Viewer())


# No cookie is trusted here, so there is nothing for a forged request to borrow.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def race(request: HttpRequest, secret: str, race_id: str) -> HttpResponse:
    """Show or play a race by a secret. No `LinkView`, as the demo's guest has no `PrivateLink`."""
    web = get_object_or_404(for_polling(), race__public_id=race_id)
    if not (person := person_for(web, secret)):
        raise Http404
    response = _respond(request, web, Viewer(person, secret))
    keep_private(response)
    return response


def _respond(request: HttpRequest, web: WebRace, viewer: Viewer) -> HttpResponse:
    if request.method == "POST" and viewer.person:
        try:
            scene = act(web, viewer.person, request.POST)
        except Refusal as refusal:
            return reply(request, web, viewer, refusal)
        if not wants_news(request):
            return redirect(request.path)
        return reply(request, web, viewer, scene=scene)
    return reply(request, web, viewer)
