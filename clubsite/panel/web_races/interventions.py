"""What a steward does that needs a form: new timing, another player, a black flag, calling off."""

from dataclasses import fields, replace
from functools import cached_property
from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.panel.service_forms import ServiceFormView
from clubsite.panel.web_races.base import RaceView, steward_url, with_player
from clubsite.panel.web_races.timing import TimingForm, TimingFormView
from clubsite.ui.fields import ReasonForm, choose_from
from league.models import Player
from races.web.models import Seat, Stage
from races.web.services import stewarding
from races.web.services.opening import Timing

_A_BOT = "bot"


class RaceFormView(RaceView, ServiceFormView):
    def make_form(self, posted: Any) -> forms.Form:
        if posted is not None:
            # Read again, now that nobody else can be writing.
            self.__dict__.pop("web", None)
        return super().make_form(posted)

    def back_url(self) -> str:
        return steward_url(self.web)

    def context(self) -> dict[str, Any]:
        return super().context() | {"subject": self.subject()}

    def subject(self) -> str:
        return str(self.web)


class RetimeView(RaceFormView, TimingFormView):
    template = "panel/web_races/timing.html"
    title = _("Change the timing")
    intro = _("Whoever is to play gets a whole turn under the new timing.")
    form_class = TimingForm

    def current(self) -> Timing:
        return Timing(**{field.name: getattr(self.web, field.name) for field in fields(Timing)})

    def prepare(self, form: forms.Form) -> None:
        super().prepare(form)
        if self.web.race.stage != Stage.BUILDING:
            del form.fields["starts_at"]

    def perform(self, values: dict[str, Any]) -> None:
        timing = self.timing(values)
        # The form shows no seconds, and a start that was left alone must keep them.
        start = self.web.starts_at
        if start and timing.starts_at == start.replace(second=0, microsecond=0):
            timing = replace(timing, starts_at=start)
        stewarding.retime(web=self.web, timing=timing, actor=self.actor)

    def context(self) -> dict[str, Any]:
        return super().context() | {"without_email": [p for p in self.players if not p.email]}


class SeatFormView(RaceFormView):
    @cached_property
    def seat(self) -> Seat:
        return get_object_or_404(self.web.seats, public_id=self.kwargs["seat"])

    def subject(self) -> str:
        return with_player(self.seat, self.seat.player)


class ReplaceForm(forms.Form):
    player = forms.ChoiceField(
        label=_("Who drives from now on"),
        help_text=_("Only you can take a car back from a bot that you gave it to."),
    )


class ReplacePlayerView(SeatFormView):
    title = button = _("Replace the player")
    intro = _("It holds for this race only. The car stays as it is, and its orders are cancelled.")
    done = _("The car has changed hands.")
    form_class = ReplaceForm

    @cached_property
    def candidates(self) -> dict[str, Player]:
        return {each.public_id: each for each in self.league.players.filter(archived=False)}

    def prepare(self, form: forms.Form) -> None:
        players = [(key, player.name) for key, player in self.candidates.items()]
        choose_from(form, "player", [("", ""), (_A_BOT, gettext("A bot")), *players])

    def perform(self, values: dict[str, Any]) -> None:
        player = self.candidates.get(values["player"])
        stewarding.replace_player(web=self.web, seat=self.seat, player=player, actor=self.actor)


class DisqualifyView(SeatFormView):
    title = button = _("Disqualify")
    intro = _("The car leaves the track at once. This cannot be undone.")
    done = _("The car is disqualified.")
    form_class = ReasonForm

    def perform(self, values: dict[str, Any]) -> None:
        stewarding.disqualify(web=self.web, seat=self.seat, actor=self.actor, **values)


class CallOffView(RaceFormView):
    title = button = _("Call off the race")
    intro = _(
        "It ends with no result, and cannot be taken up again. A round keeps its laps and its "
        "grid, and can be raced afresh in any way."
    )
    done = _("The race is called off.")
    form_class = ReasonForm

    def perform(self, values: dict[str, Any]) -> None:
        stewarding.call_off(web=self.web, actor=self.actor, **values)
