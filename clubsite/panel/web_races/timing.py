"""The fields that say how fast a race goes, for setting it up and for changing it."""

import datetime as dt
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from clubsite.panel.service_forms import ServiceFormView
from clubsite.ui.fields import choose_from
from races.web.models import WebRace
from races.web.services.opening import Timing

Pace = WebRace.Pace
MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
_OFFERED = {
    Pace.LIVE: (20, 30, 45, *(minutes * MINUTE for minutes in (1, 2, 3, 5, 10))),
    Pace.SLOW: (*(hours * HOUR for hours in (1, 2, 4, 8, 12)), *(n * DAY for n in (1, 2, 3, 7))),
}
_USUAL = {Pace.LIVE: MINUTE, Pace.SLOW: 12 * HOUR}
_NO_LIMIT = 0
_TIME, _MOMENT = "%H:%M", "%Y-%m-%dT%H:%M"


def format_duration(seconds: int | None) -> str:
    """Return a duration in words, in the largest unit that says it exactly."""
    if not seconds:
        return gettext("No limit")
    if not seconds % DAY:
        words = ngettext("%(count)s day", "%(count)s days", count := seconds // DAY)
    elif not seconds % HOUR:
        words = ngettext("%(count)s hour", "%(count)s hours", count := seconds // HOUR)
    elif not seconds % MINUTE:
        words = ngettext("%(count)s minute", "%(count)s minutes", count := seconds // MINUTE)
    else:
        words = ngettext("%(count)s second", "%(count)s seconds", count := seconds)
    return words % {"count": count}


def _turn_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Time for a turn"),
        coerce=int,
        help_text=_("When it runs out, a bot plays that turn."),
    )


def _time_field(label: Any) -> forms.TimeField:
    return forms.TimeField(label=label, required=False, widget=forms.TimeInput({"type": "time"}))


class TimingForm(forms.Form):
    """A race's timing. Each pace has its own fields, and the page shows the chosen one's."""

    pace = forms.ChoiceField(label=_("Pace"), choices=Pace.choices, widget=forms.RadioSelect)
    live_turn = _turn_field()
    slow_turn = _turn_field()
    quiet_from = _time_field(_("Quiet hours from"))
    quiet_until = _time_field(_("Quiet hours until"))
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )


class TimingFormView(ServiceFormView):
    def current(self) -> Timing:
        """Return the timing that the form starts from."""
        return Timing(Pace.LIVE, _USUAL[Pace.LIVE])

    def post(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        # A time is typed as the league's clocks show it.
        with timezone.override(self.league.time_zone):
            return super().post(request, **arguments)

    def initial(self) -> dict[str, Any]:
        now = self.current()
        is_slow = now.pace == Pace.SLOW
        quiet = (now.quiet_from, now.quiet_until) if is_slow else (dt.time(23), dt.time(8))
        with timezone.override(self.league.time_zone):
            start = timezone.localtime(now.starts_at).strftime(_MOMENT) if now.starts_at else ""
        return {
            "pace": now.pace,
            **{f"{pace}_turn": seconds for pace, seconds in _USUAL.items()},
            f"{now.pace}_turn": now.turn_seconds or _NO_LIMIT,
            "quiet_from": quiet[0] and quiet[0].strftime(_TIME),
            "quiet_until": quiet[1] and quiet[1].strftime(_TIME),
            "starts_at": start,
        }

    def prepare(self, form: forms.Form) -> None:
        for pace, offered in _OFFERED.items():
            lengths = sorted({*offered, form.initial[f"{pace}_turn"]} - {_NO_LIMIT})
            choose_from(
                form, f"{pace}_turn", [(s, format_duration(s)) for s in (*lengths, _NO_LIMIT)]
            )

    def timing(self, values: dict[str, Any]) -> Timing:
        pace = values["pace"]
        quiet = {name: values[name] for name in ("quiet_from", "quiet_until") if pace == Pace.SLOW}
        seconds = values[f"{pace}_turn"] or None
        return Timing(pace, seconds, starts_at=values.get("starts_at"), **quiet)

    def context(self) -> dict[str, Any]:
        return {"sends_mail": bool(settings.EMAIL_HOST)}
