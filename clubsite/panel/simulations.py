"""Starting a simulated race, and watching its job."""

from functools import cached_property
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from clubsite.panel.base import PanelView, season_url
from clubsite.panel.service_forms import ServiceFormView
from clubsite.ui.board_choice import BoardChoice, boards_for_round
from clubsite.ui.fields import choose_from
from league.models import Round
from qualifying.queries.night import Night
from races.models import Race
from races.queries import gives_a_result
from races.services.simulations import queue_race


def _simulations(round_: Round) -> QuerySet[Race]:
    return round_.races.filter(web=None)


class SimulateForm(forms.Form):
    board = forms.ChoiceField(label=_("Board"))
    bot = forms.ChoiceField(label=_("Bot"), choices=Race.Bot.choices, required=False)
    # As the page offered it, so that a preview never turns into a result, nor the other way.
    preview = forms.BooleanField(required=False, widget=forms.HiddenInput)


class SimulateView(ServiceFormView):
    template = "panel/simulate.html"
    title = _("Simulate the round")
    form_class = SimulateForm
    button = _("Start")
    done = ""

    @cached_property
    def boards(self) -> BoardChoice:
        return boards_for_round(self.round)

    def initial(self) -> dict[str, Any]:
        preview = not gives_a_result(Night(self.main_heat))
        return {"board": self.boards.suggested, "bot": Race.Bot.CLUB, "preview": preview}

    def prepare(self, form: forms.Form) -> None:
        choose_from(form, "board", self.boards.labels)

    def perform(self, values: dict[str, Any]) -> None:
        self.race = queue_race(
            heat=self.main_heat,
            board=self.boards.board(values["board"]),
            preview=values["preview"],
            bot=values["bot"] or Race.Bot.CLUB,
            actor=self.actor,
        )

    def next_url(self) -> str:
        return season_url("race", self.season, self.round.public_id, self.race.public_id)

    def context(self) -> dict[str, Any]:
        return {"races": _simulations(self.round).defer("board", "setup", "qualifying_laps")}


class SimulationView(PanelView):
    template = "panel/race.html"
    title = _("Simulation")

    def get(self, request: HttpRequest, race: str, **arguments: str) -> HttpResponse:
        found = get_object_or_404(_simulations(self.round), public_id=race)
        stamp = f"{found.stage}-{found.percent}"
        if "stamp" in request.GET:
            return HttpResponse(stamp)
        return self.show(race=found, stamp=stamp, draft=Night(self.main_heat).results[0])
