"""A season's race rules."""

from dataclasses import asdict, replace

from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from clubsite.api.nights import OneThing
from clubsite.api.writes import inputs
from clubsite.api.writes.base import WriteView, write
from clubsite.api.writes.inputs import Input, Values, Whole
from engine.rules import RULE_SETS, GridMethod, read_rules, write_rules
from league import limits
from qualifying.queries.history import format_of
from qualifying.rules.pits import PitOrder
from qualifying.services.formats import set_format

_OWN = ("pit_order", "draws_first_order", "stand_ins_score", "web_stopwatch")


class EngineFigureInput(Input):
    celsius = Whole(-limits.CELSIUS, limits.CELSIUS, help_text="From this temperature on.")
    figure = Whole(0, 20)


class RaceRulesSerializer(Input):
    name = inputs.choice(RULE_SETS, help_text="To send it starts afresh from that set of rules.")
    pit_order = inputs.choice(PitOrder)
    grid = inputs.choice(GridMethod)
    draws_first_order = serializers.BooleanField()
    stand_ins_score = serializers.BooleanField()
    web_stopwatch = serializers.BooleanField(
        help_text="Whether the server times the qualifying laps of a round on the web."
    )
    cold_engine_figure = Whole(0, 20)
    engine_figures = inputs.several(EngineFigureInput, 2 * limits.CELSIUS + 1)
    larger_engines_too = serializers.BooleanField()
    roll_for_all_debris = serializers.BooleanField()
    built_cars = serializers.BooleanField()
    car_points = Whole(6, 6 * limits.PART_POINTS)
    most_tyre_points = Whole(1, limits.PART_POINTS)
    most_other_points = Whole(1, limits.PART_POINTS)
    tyre_choice = serializers.BooleanField()
    laps = Whole(1, limits.LAPS)
    weather = serializers.BooleanField()
    slipstream = serializers.BooleanField()
    great_start_from = Whole(2, 20)
    one_lane_change_at_start = serializers.BooleanField()
    most_gears_dropped = Whole(1, 4)
    temperature_in_race = serializers.BooleanField()
    inside_plays_first = serializers.BooleanField()


RaceRulesInput = inputs.changing(RaceRulesSerializer, "RaceRulesInput")


@extend_schema(tags=["leagues"])
class RaceRules(WriteView, OneThing):
    """How the season races."""

    serializer_class = RaceRulesSerializer

    def thing(self) -> object:
        stored = format_of(self.season)
        figures = [{"celsius": c, "figure": f} for c, f in stored.rule_set.engine_figures]
        own = {name: getattr(stored, name) for name in _OWN}
        return asdict(stored.rule_set) | own | {"engine_figures": figures}

    @write(RaceRulesInput, {"grid": "d20", "laps": 2})
    def change(self, values: Values) -> None:
        """Change some of the race rules. A race that has started keeps its own."""
        own = {name: values.pop(name) for name in _OWN if name in values}
        rules = RULE_SETS.get(values.get("name", "")) or format_of(self.season).rule_set
        if (figures := values.pop("engine_figures", None)) is not None:
            pairs = {each["celsius"]: each["figure"] for each in figures}
            rules = replace(rules, engine_figures=tuple(pairs.items()))
        rules = read_rules(write_rules(rules) | values)
        set_format(
            season=self.season, rules=rules, readings_confirmed=True, actor=self.actor, **own
        )
