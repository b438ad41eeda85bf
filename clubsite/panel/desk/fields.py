"""Form fields that several of the desk's pages use."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubsite.ui.fields import ReadField, count_field
from engine.dice import D20
from engine.tyres import Tyres
from qualifying.sheets import cells
from qualifying.sheets.times import read_time
from qualifying.wording import TYRE_NAMES


def d20_field(label: Any) -> forms.IntegerField:
    return count_field(label, D20[0], D20[-1])


def dice_field(label: Any, **options: Any) -> ReadField:
    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
    return ReadField(
        lambda text: cells.dice(text.replace(".", " ")),
        label=label,
        required=False,
        widget=widget,
        **options,
    )


def time_field() -> ReadField:
    widget = forms.TextInput(
        {"inputmode": "decimal", "placeholder": "1.42.35", "autocomplete": "off"}
    )
    return ReadField(read_time, label=_("Time"), required=False, widget=widget)


def tyres_field(label: Any, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=list(TYRE_NAMES.items()),
        coerce=Tyres,
        required=False,
        empty_value=None,
        widget=forms.RadioSelect,
        **options,
    )
