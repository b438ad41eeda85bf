"""A player's own page: their races, their turn in the pit lane, and when their drivers run."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from clubsite.play.base import PlayerLinkView
from clubsite.play.own_races import own_races, races_stamp
from clubsite.play.practice.forms import practice_form
from clubsite.public.base import league_response
from clubsite.ui.addresses import site_address
from clubsite.ui.sentences import sentence
from league import limits
from league.models import Heat, Round
from league.queries.seasons import coming_rounds
from league.queries.standings import standings
from league.words import Refusal
from qualifying.queries.night import Night, latest_change
from qualifying.queries.pits import Chooser, Pits
from qualifying.services.pit_clock import live_drafts
from qualifying.services.pits import pick_stand, set_preferences
from races.batches.queries import stand_advice

_STANDS = [(stand, stand) for stand in range(1, limits.STANDS + 1)]


class PickForm(forms.Form):
    turn = forms.IntegerField()
    stand = forms.TypedChoiceField(choices=_STANDS, coerce=int)


class PreferencesForm(forms.Form):
    chooser = forms.CharField()
    stands = forms.TypedMultipleChoiceField(
        choices=[("", ""), *_STANDS], coerce=lambda text: int(text or 0), required=False
    )


def _anchor(round_: Round, chooser: Chooser) -> str:
    return f"wishes-{round_.public_id}-{chooser.public_id}"


class PlayerView(PlayerLinkView):
    def get(self, request: HttpRequest, error: str = "") -> HttpResponse:
        league = self.player.league
        as_of = f"{latest_change(league)}-{races_stamp(self.player)}"
        if "stamp" in request.GET:
            return HttpResponse(as_of)
        nights = [summary for round_ in self._rounds() if (summary := self._summary(round_))]
        context = {
            "player": self.player,
            "link": self.link,
            "races": own_races(self.player, self.link),
            "practice": practice_form(league) if league.races_on_web else None,
            "nights": nights,
            "error": error,
            "saved": "" if error else request.GET.get("saved", ""),
            "stamp": as_of,
        }
        calendar = site_address(request) + reverse("links:calendar", args=[self.link.secret])
        # The scheme that makes a phone subscribe, where https would import the events once.
        webcal = "webcal:" + calendar.partition(":")[2]
        return league_response(
            request, "player", league, "play", calendar=calendar, webcal=webcal, **context
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        own = Round.objects.filter(season__league=self.player.league)
        round_ = get_object_or_404(own, public_id=request.POST.get("round", "").replace("\0", ""))
        try:
            saved = self._act(round_, request)
        except Refusal as refusal:
            response = self.get(request, sentence(refusal.message))
            response.status_code = 409
            return response
        return redirect(self.link.get_absolute_url() + (saved and f"?saved={saved}#{saved}"))

    def _act(self, round_: Round, request: HttpRequest) -> str:
        """Pick a stand, or save preferences and return the anchor of their form."""
        heat, player, actor = Heat.main(round_), self.player, self.link.actor
        pick, wishes = PickForm(request.POST), PreferencesForm(request.POST)
        if pick.is_valid():
            pick_stand(heat=heat, player=player, actor=actor, **pick.cleaned_data)
            return ""
        choosers = {chooser.public_id: chooser for chooser in Pits(Night(Heat.main(round_))).cars}
        if not wishes.is_valid() or wishes.cleaned_data["chooser"] not in choosers:
            raise Http404
        stands = list(filter(None, wishes.cleaned_data["stands"]))
        chooser = choosers[wishes.cleaned_data["chooser"]]
        set_preferences(heat=heat, player=player, actor=actor, chooser=chooser, stands=stands)
        return _anchor(round_, chooser)

    def _rounds(self) -> list[Round]:
        """Return the rounds with a pit choice, and then each open season's next."""
        league = self.player.league
        drafts = live_drafts().filter(heat__round__season__league=league).order_by("opens_at")
        rounds = [*(draft.heat.round for draft in drafts), *coming_rounds(league)]
        return list(dict.fromkeys(rounds))

    def _summary(self, round_: Round) -> dict[str, Any] | None:
        night = Night(Heat.main(round_))
        pits = Pits(night)
        drivers = {key for key, runner in night.runners.items() if runner.player == self.player}
        if not drivers:
            return None
        turns = [turn for turn in pits.turns if self.player in pits.players(turn.competitor)]
        tables, ids = standings(night.season), drivers | {t.competitor.public_id for t in turns}
        stands = range(1, pits.draft.stands + 1) if pits.draft else range(0)
        return {
            "night": night,
            "pits": pits,
            "stands": stands,
            "advice": stand_advice(pits),
            "turns": [
                (
                    turn,
                    [*pits.preferences(turn.competitor), *[None] * len(stands)][: len(stands)],
                    _anchor(round_, turn.competitor),
                )
                for turn in turns
            ],
            "due": pits.due if pits.due in turns and not night.has_started else None,
            "lines": [line for line in night.running_order if line.runner.key in drivers],
            "slots": [line for line in night.grid if line.runner.key in drivers],
            "standings": [
                line for line in tables["drivers"] + tables["teams"] if line["id"] in ids
            ],
        }
