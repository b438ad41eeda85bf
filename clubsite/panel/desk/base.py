"""What the steps of the desk share: the bar of steps, and several small forms on one page."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from clubsite.panel import rivals
from clubsite.panel.pages import Page, round_url, season_url
from clubsite.panel.tasks import Task
from clubsite.panel.web_races.base import may_race_on_web
from clubsite.templatetags.standings import sentence
from league.models import Driver, Round
from league.services.changes import lock_league
from league.words import Refusal
from qualifying.queries.night import Night, stamp
from races.queries import grid_is_behind
from races.services.desk import close_step
from races.steps import Progress, State, Step

STEP_NAMES = {
    Step.ATTENDANCE: _("Attendance"),
    Step.PITS: _("Pit choice"),
    Step.CONDITIONS: _("Conditions"),
    Step.QUALIFYING: _("Qualifying"),
    Step.GRID: _("Grid"),
    Step.CARS: _("Race cars"),
    Step.RESULT: _("Result"),
    Step.PUBLISH: _("Publish"),
}
_STATE_NAMES = {State.OPEN: _("to do"), State.DONE: _("done"), State.SKIPPED: _("skipped")}

Values = dict[str, Any]


class StepLink(NamedTuple):
    name: StrOrPromise
    url: str
    state: State
    state_name: StrOrPromise
    is_shown: bool
    is_next: bool


class Action(NamedTuple):
    """One form of a step. `make` is given what was sent, or None."""

    perform: Callable[[Values], object]
    make: Callable[[Any], forms.Form] = forms.Form


def step_url(round_: Round, step: Step) -> str:
    return round_url(f"desk_{step}", round_)


def step_links(progress: Progress, shown: Step) -> list[StepLink]:
    round_, coming = progress.night.round, progress.next_step
    return [
        StepLink(
            STEP_NAMES[step],
            step_url(round_, step),
            state,
            _STATE_NAMES[state],
            step is shown,
            step is coming,
        )
        for step, state in progress.states.items()
    ]


class NightPage(Page):
    @cached_property
    def night(self) -> Night:
        return Night(self.round)

    def driver_from(self, public_id: str) -> Driver:
        return get_object_or_404(self.league.drivers, public_id=public_id)


class Desk(NightPage):
    def get(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        return redirect(step_url(self.round, Progress(self.night).next_step or Step.PUBLISH))


class DeskTask(NightPage, Task):
    """A page of its own, for a change that needs a reason or a preview."""

    step = Step.QUALIFYING

    def back_url(self) -> str:
        return step_url(self.round, self.step)


class StepPage(NightPage):
    step: Step
    # Set by an action that finishes the step.
    moves_on = False

    @property
    def template(self) -> str:  # type: ignore[override]
        return f"desk/{self.step}.html"

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.night)

    def actions(self) -> Mapping[str, Action]:
        return {}

    def finish(self, *, skipped: bool = False) -> None:
        close_step(round_=self.round, step=self.step, skipped=skipped, actor=self.actor)
        self.moves_on = True

    def get(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        return HttpResponse(stamp(self.round)) if "stamp" in request.GET else self.show_step()

    def post(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        name = request.POST.get("do", "")
        # A time is typed as the league's clocks show it.
        with transaction.atomic(), timezone.override(self.league.time_zone):
            lock_league(self.league)
            actions = {
                "finish": Action(lambda values: self.finish()),
                "skip": Action(lambda values: self.finish(skipped=True)),
                **self.actions(),
            }
            if name not in actions:
                return HttpResponseBadRequest()
            form = actions[name].make(request.POST.copy())
            self._attempt(actions[name], form)
        if form.errors:
            # What was rolled back may have left its mark on these.
            for loaded in ("night", "progress", "cars", "owing"):
                self.__dict__.pop(loaded, None)
            return self.show_step({name: form})
        return redirect(round_url("desk", self.round) if self.moves_on else request.path)

    def _attempt(self, action: Action, form: forms.Form) -> None:
        for label, value in rivals.reconcile(form, self.request.POST.get("opened", "")):
            words = gettext(
                "Someone has just made this %(value)s: %(label)s. Send it again to go ahead."
            )
            form.add_error(None, words % {"label": label, "value": value})
        if not form.is_valid():
            return
        try:
            with transaction.atomic():
                action.perform(form.cleaned_data)
        except Refusal as refusal:
            self.refused(form, refusal)

    def refused(self, form: forms.Form, refusal: Refusal) -> None:
        form.add_error(None, sentence(refusal.message))

    def show_step(self, sent: Mapping[str, forms.Form] | None = None) -> HttpResponse:
        # Read first, so that the page is never older than its stamp says.
        as_of, sent = stamp(self.round), sent or {}
        made = {name: sent.get(name) or each.make(None) for name, each in self.actions().items()}
        links = step_links(self.progress, self.step)
        return self.show(
            title=gettext("Race desk"),
            stamp=as_of,
            night=self.night,
            desk=self.progress.desk,
            step_name=STEP_NAMES[self.step],
            state=self.progress.states[self.step],
            steps=links,
            coming=next((link for link in links if link.is_next and not link.is_shown), None),
            reopen_url=season_url("desk_reopen", self.season, self.round.public_id, self.step),
            offers_web=may_race_on_web(self.round, has_result=any(self.night.results)),
            grid_is_behind=grid_is_behind(self.night),
            forms=made,
            opened={name: rivals.as_opened(form) for name, form in made.items()},
            errors=[error for form in sent.values() for error in _errors(form)],
        )


def _errors(form: forms.Form) -> list[str]:
    return [
        f"{form[name].label}: {error}" if name in form.fields else str(error)
        for name, errors in form.errors.items()
        for error in errors
    ]
