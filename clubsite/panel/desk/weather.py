"""The weather, which is asked for in the same way for qualifying and for the race."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubsite.panel.desk.base import Action, StepPage, Values
from clubsite.panel.desk.fields import d20_field
from clubsite.panel.fields import ReadField
from engine.weather import read_weather_table
from league.services import people
from qualifying.wording import WEATHER_NAMES


class WeatherForm(forms.Form):
    weather = forms.ChoiceField(choices=list(WEATHER_NAMES.items()), required=False)
    roll = d20_field(_("The d20"))
    table = ReadField(
        lambda text: read_weather_table(text) if text else None,
        label=_("The circuit's weather table"),
        required=False,
        max_length=400,
        widget=forms.TextInput({"placeholder": "rain=1-3 changeable=4-8 sun=9-20"}),
    )


def weather_action(page: StepPage, service: Callable[..., None]) -> Action:
    circuit = page.round.circuit
    known = circuit.weather_table if circuit else ""

    def perform(values: Values) -> None:
        table = read_weather_table(known) if known else values["table"]
        service(round_=page.round, actor=page.actor, **values | {"table": table})
        if circuit and table and not known:
            people.update(named=circuit, weather_table=str(table), actor=page.actor)

    def make(sent: Any) -> forms.Form:
        return WeatherForm(sent, label_suffix="")

    return Action(perform, make)
