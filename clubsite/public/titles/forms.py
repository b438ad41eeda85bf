"""Reads a what-if from a query string, for the page and the API alike."""

import re
from collections import Counter
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.ui.fields import ReadField, split_scale
from league import limits
from league.queries.what_if import WhatIf
from league.scoring.document import RULE_READERS
from league.scoring.rules import Scale
from league.titles.what_if import Supposition
from league.words import Refusal, gettext_noop

_SCALE_LENGTH = 2_000


def _read_scale(text: str) -> Scale | None:
    if not text:
        return None
    figures = split_scale(text)
    # A hyphen divides places, so a leading one would otherwise be lost without a word.
    if not figures or re.search(r"(^|[\s,;])[-\u2013]\d", text):
        template = gettext_noop("write the points from first place down, such as 10-6-4-3-2-1.")
        raise Refusal("no_scale", template)
    scale: Scale = RULE_READERS["points"](figures)
    return scale


class WhatIfForm(forms.Form):
    order = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    pole = forms.CharField(label=_("Pole"), required=False)
    fastest_lap = forms.CharField(label=_("Fastest lap"), required=False)
    others_absent = forms.BooleanField(label=_("Those left out miss the race"), required=False)
    points = ReadField(
        _read_scale, label=_("Points by place"), required=False, max_length=_SCALE_LENGTH
    )

    def __init__(self, query: QueryDict, what_if: WhatIf) -> None:
        super().__init__(query)
        self._names = {driver["id"]: driver["name"] for driver in what_if.drivers}

    def clean_order(self) -> list[str]:
        if len(ids := self.cleaned_data["order"] or ()) > limits.DRIVERS:
            text = gettext("An order may have at most %(limit)s places.")
            raise forms.ValidationError(text % {"limit": limits.DRIVERS})
        order = list(map(self._driver, ids))
        for name, times in Counter(filter(None, order)).items():
            if times > 1:
                first, second, *_others = (n for n, each in enumerate(order, 1) if each == name)
                text = gettext("%(name)s is in both P%(first)s and P%(second)s. Choose one.")
                raise forms.ValidationError(text % {"name": name, "first": first, "second": second})
        return order

    def clean_pole(self) -> str:
        return self._driver(self.cleaned_data["pole"])

    def clean_fastest_lap(self) -> str:
        return self._driver(self.cleaned_data["fastest_lap"])

    def _driver(self, public_id: str) -> str:
        if public_id and public_id not in self._names:
            text = gettext(
                "“%(id)s” is not a driver in the next race. The link may be out of date."
            )
            raise forms.ValidationError(text % {"id": public_id[:40]})
        return self._names.get(public_id, "")

    def supposition(self) -> Supposition:
        found: dict[str, Any] = self.cleaned_data
        race = {key: found[key] for key in ("order", "pole", "fastest_lap", "others_absent")}
        return Supposition(**race, scale=found["points"])
