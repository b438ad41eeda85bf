import math

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from clubsite.play.base import PlayerLinkView
from clubsite.play.practice.forms import PracticeForm, league_rules, practice_form
from clubsite.public.base import league_response
from clubsite.ui.addresses import visitor_address
from clubsite.ui.lookups import visible_league
from clubsite.ui.sentences import sentence
from league.services import throttle
from league.words import Refusal
from races.circuits import shipped_boards
from races.web.services import opening

# A shipped one, since the demo's own circuits may have been edited or deleted.
GUEST_BOARD = "harbour"


class PracticeView(PlayerLinkView):
    """The form that opens a practice race. The player's page posts the same form here."""

    def get(self, request: HttpRequest) -> HttpResponse:
        return self._show(self._form(None))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = self._form(request.POST)
        if form.is_valid():
            arguments = form.arguments(league_rules(self.player.league))
            try:
                web = opening.open_practice(player=self.player, **arguments)
            except Refusal as refusal:
                form.add_error(None, sentence(refusal.message))
            else:
                return redirect("links:race", self.link.secret, web.race.public_id)
        return self._show(form, status=400)

    def _form(self, posted: object) -> PracticeForm:
        if not self.player.league.races_on_web:
            raise Http404
        return practice_form(self.player.league, posted)

    def _show(self, form: PracticeForm, status: int = 200) -> HttpResponse:
        context = {"practice": form, "link": self.link}
        response = league_response(self.request, "practice", self.player.league, "play", **context)
        response.status_code = status
        return response


# A token would give every reader of the demo a cookie, and the race is in nobody's name.
@csrf_exempt
@require_POST
@never_cache
def guest_race(request: HttpRequest, league: str) -> HttpResponse:
    demo = visible_league(request.user, league)
    if not (demo.is_demo and demo.races_on_web):
        raise Http404
    try:
        throttle.count_guest_race(address=visitor_address(request))
        web, secret = opening.open_for_guest(league=demo, board=shipped_boards()[GUEST_BOARD])
    except throttle.Throttled as refusal:
        minutes = math.ceil(refusal.seconds / 60)
        response = league_response(request, "guest_wait", demo, "play", minutes=minutes)
        response.status_code, response["Retry-After"] = 429, refusal.seconds
        return response
    except Refusal:
        # The demo was removed, or its switch turned off, a moment ago.
        raise Http404 from None
    return redirect("links:race", secret, web.race.public_id)
