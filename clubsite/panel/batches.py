"""The races behind a circuit's report: starting them, their progress, and cancelling."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubsite.panel.service_calls import flash_refusal
from clubsite.panel.service_forms import ServiceFormView
from clubsite.play.practice.forms import league_rules
from engine import load_board
from engine.batches.intervals import FEWEST_RACES
from engine.rules import RuleSet
from league import limits
from races.batches.models import CircuitBatch
from races.batches.queries import finished_batches, reporting_batches, unfinished_batch
from races.batches.services import MOST_RACES, cancel_batch, start_batch

_USUAL_RACES, _USUAL_FIELD = 1_000, 10


class BatchForm(forms.Form):
    races = forms.IntegerField(
        label=_("Races"),
        min_value=FEWEST_RACES,
        max_value=MOST_RACES,
        help_text=_("Four times as many races make each interval half as wide."),
    )
    cars = forms.IntegerField(label=_("Cars"), min_value=1, max_value=limits.DRIVERS)
    laps = forms.IntegerField(label=_("Laps"), min_value=1, max_value=limits.LAPS)


class RunBatchView(ServiceFormView):
    template = "panel/batch.html"
    form_class = BatchForm
    button = _("Run the races")
    done = ""

    @cached_property
    def rules(self) -> RuleSet:
        return league_rules(self.league)

    @cached_property
    def batch(self) -> CircuitBatch | None:
        return unfinished_batch(self.circuit)

    @property
    def stamp(self) -> str:
        return f"{self.batch.races_done}-{self.batch.failed}" if self.batch else ""

    def get(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        return HttpResponse(self.stamp) if "stamp" in request.GET else super().get(request)

    def post(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        if "cancel" not in request.POST:
            return super().post(request)
        with flash_refusal(request):
            cancel_batch(circuit=self.circuit, actor=self.actor)
            messages.success(request, _("The races are cancelled."))
        return redirect(self.next_url())

    def initial(self) -> dict[str, Any]:
        places = len(load_board(self.circuit.board).grid) if self.circuit.board else _USUAL_FIELD
        return {"races": _USUAL_RACES, "cars": min(places, _USUAL_FIELD), "laps": self.rules.laps}

    def perform(self, values: dict[str, Any]) -> None:
        start_batch(circuit=self.circuit, rules=self.rules, actor=self.actor, **values)

    def back_url(self) -> str:
        return reverse("admin:board", args=[self.league.slug, self.circuit.public_id])

    def next_url(self) -> str:
        return self.request.path

    def context(self) -> dict[str, Any]:
        return {
            "title": _("Circuit report: %(circuit)s") % {"circuit": self.circuit.name},
            "circuit": self.circuit,
            "batch": self.batch,
            "stamp": self.stamp,
            "reported": reporting_batches(self.circuit).defer("tally").first(),
            "had_report": finished_batches(self.circuit).exists(),
        }
