"""A season's race rules."""

import re
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.panel.desk.fields import count_field
from clubsite.panel.fields import ReadField, lines
from clubsite.panel.tasks import Task
from engine.rules import RULE_SETS, GridMethod, RuleSet
from league import limits
from league.words import Refusal, gettext_noop
from qualifying.models.formats import GRID_METHOD_NAMES, PIT_ORDER_NAMES
from qualifying.queries.history import format_of
from qualifying.services.formats import set_format

_OWN = ("pit_order", "draws_first_order", "stand_ins_score", "web_stopwatch")
_GROUPS = (
    (
        _("The evening"),
        ("pit_order", "grid", "web_stopwatch", "draws_first_order", "stand_ins_score"),
    ),
    (
        _("Engines and debris in qualifying"),
        ("cold_engine_figure", "engine_figures", "larger_engines_too", "roll_for_all_debris"),
    ),
    (
        _("Cars"),
        ("built_cars", "car_points", "most_tyre_points", "most_other_points", "tyre_choice"),
    ),
    (
        _("The race"),
        (
            *("laps", "weather", "slipstream", "great_start_from", "one_lane_change_at_start"),
            *("most_gears_dropped", "inside_plays_first", "temperature_in_race"),
        ),
    ),
)


def read_figures(text: str) -> tuple[tuple[int, int], ...]:
    figures: dict[int, int] = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        found = re.fullmatch(r"(-?\d\d?)\s*(?:°\s*)?[cC]?\s*[:=,;\s]\s*(1?\d|20)", line, re.ASCII)
        if not found or int(found[1]) in figures:
            template = gettext_noop("“%(line)s” is not a new temperature and its figure, as 15: 4.")
            raise Refusal("bad_engine_figure", template, line=line[:40])
        figures[int(found[1])] = int(found[2])
    return tuple(sorted(figures.items()))


def _switch(label: Any, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **options)


class FormatForm(forms.Form):
    pit_order = forms.ChoiceField(
        label=_("Stands are chosen in the order of"), choices=list(PIT_ORDER_NAMES.items())
    )
    grid = forms.TypedChoiceField(
        label=_("The grid comes from"), choices=list(GRID_METHOD_NAMES.items()), coerce=GridMethod
    )
    web_stopwatch = _switch(
        _("Time qualifying laps on the web"),
        help_text=_(
            "The server's clock breaks ties. Untick it so that slow connections lose none."
        ),
    )
    draws_first_order = _switch(
        _("Draw the very first running order"), help_text=_("If not, it is the order of entry.")
    )
    stand_ins_score = _switch(
        _("Drivers played by someone else keep their points"),
        help_text=_("If not, they score for their team only, like reserves."),
    )
    cold_engine_figure = count_field(_("Engine figure when it is cold"), 0, 20, required=True)
    engine_figures = ReadField(
        read_figures,
        label=_("Engine figures from a temperature on"),
        required=False,
        widget=lines(3),
        help_text=_(
            "°C and figure, a line each. The default table is ours, not the Ligue Prout's."
        ),
    )
    larger_engines_too = _switch(
        _("An engine of more than 5 points qualifies with 3, as one of 5 does")
    )
    roll_for_all_debris = _switch(_("Roll for all debris on the circuit, crossed or not"))
    built_cars = _switch(_("Players build their cars"))
    car_points = count_field(_("Points in a car"), 6, 6 * limits.PART_POINTS, required=True)
    most_tyre_points = count_field(_("Most in tyres"), 1, limits.PART_POINTS, required=True)
    most_other_points = count_field(
        _("Most in any other part"), 1, limits.PART_POINTS, required=True
    )
    tyre_choice = _switch(_("Players choose their tyres"))
    laps = count_field(_("Laps, unless the round says"), 1, limits.LAPS, required=True)
    weather = _switch(_("Weather"))
    slipstream = _switch(_("Slipstream"))
    great_start_from = count_field(_("Lowest roll for a great start"), 2, 20, required=True)
    one_lane_change_at_start = _switch(_("At most one lane change at the start"))
    most_gears_dropped = count_field(_("Most gears dropped at once"), 1, 4, required=True)
    temperature_in_race = _switch(_("The temperature sets the engine figure in the race too"))
    inside_plays_first = _switch(
        _("Of level cars on a straight, the inside one plays first"),
        help_text=_("If not, the first to arrive does."),
    )


class EditFormat(Task):
    template = "panel/format.html"
    title = _("Race rules")
    intro = _("The next season starts from these. A race that has started keeps its own.")
    form_class = FormatForm

    @property
    def rules(self) -> RuleSet:
        return RULE_SETS.get(self.request.GET.get("set", "")) or format_of(self.season).rule_set

    def initial(self) -> dict[str, Any]:
        stored, rules = format_of(self.season), self.rules
        figures = "\n".join(f"{celsius}: {figure}" for celsius, figure in rules.engine_figures)
        own = {name: getattr(stored, name) for name in _OWN}
        return asdict(rules) | own | {"engine_figures": figures}

    def prepare(self, form: forms.Form) -> None:
        if not self.league.races_on_web:
            del form.fields["web_stopwatch"]

    def perform(self, values: dict[str, Any]) -> None:
        own = {name: values[name] for name in _OWN if name in values}
        rules = replace(self.rules, **{k: v for k, v in values.items() if k not in own})
        set_format(
            season=self.season, rules=rules, readings_confirmed=True, actor=self.actor, **own
        )

    def back_url(self) -> str:
        return self.came_from or super().back_url()

    def show_form(self, form: forms.Form, *more: Any, **context: Any) -> Any:
        groups = [(title, [form[n] for n in names if n in form.fields]) for title, names in _GROUPS]
        sets = {"prout": gettext("Ligue Prout"), "web": gettext("Play by web")}
        return super().show_form(
            form, *more, groups=groups, sets=sets, chosen=self.rules.name, **context
        )
