"""A season's race rules."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from clubsite.api import inputs
from clubsite.api.inputs import Input, Values, Whole
from clubsite.api.singletons import SingletonViewSet
from clubsite.api.writing import WriteViewSet, write
from engine.rules import FIGURE, RULE_SETS
from engine.settings import CELSIUS, Setting
from qualifying.models.formats import FORMAT_SETTINGS
from qualifying.queries.history import format_of
from qualifying.services.formats import set_format


class EngineFigureInput(Input):
    celsius = Whole(CELSIUS[0], CELSIUS[-1], help_text="From this temperature on.")
    figure = Whole(FIGURE[0], FIGURE[-1])


def _field(setting: Setting) -> Any:
    if setting.choices:
        return inputs.choice(setting.choices)
    if setting.is_table:
        return inputs.several(EngineFigureInput, len(CELSIUS))
    span = setting.span
    return Whole(span[0], span[-1]) if span else serializers.BooleanField()


class RaceRulesSerializer(Input):
    name = inputs.choice(RULE_SETS, help_text="To send it starts afresh from that set of rules.")

    def get_fields(self) -> dict[str, Any]:
        fields = {name: _field(setting) for name, setting in FORMAT_SETTINGS.items()}
        stopwatch = "Whether the server times the qualifying laps of a round on the web."
        fields["web_stopwatch"].help_text = stopwatch
        return super().get_fields() | fields


RaceRulesInput = inputs.partial_input(RaceRulesSerializer, "RaceRulesInput")


@extend_schema(tags=["leagues"])
class RaceRulesViewSet(WriteViewSet, SingletonViewSet):
    """How the season races."""

    serializer_class = RaceRulesSerializer

    def get_object(self) -> object:
        stored = format_of(self.season)
        figures = [{"celsius": c, "figure": f} for c, f in stored.rule_set.engine_figures]
        return stored.values | {"name": stored.rule_set.name, "engine_figures": figures}

    @write(RaceRulesInput, {"grid": "d20", "laps": 2})
    def change(self, values: Values) -> None:
        """Change some of the race rules. A race that has started keeps its own."""
        rules = RULE_SETS.get(values.pop("name", ""))
        if "engine_figures" in values:
            pairs = {each["celsius"]: each["figure"] for each in values["engine_figures"]}
            values["engine_figures"] = tuple(pairs.items())
        set_format(
            season=self.season, rules=rules, readings_confirmed=True, actor=self.actor, **values
        )
