"""A round's pit choice, running order, laps and grid, and a circuit's records."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from clubsite.api.base import ReadView
from clubsite.api.fields import ParField, ReferenceSerializer
from engine.laps import Failure
from engine.rules import GridMethod
from engine.tyres import Tyres
from league.models import Heat, Round
from qualifying.models import Lap, PitTurn
from qualifying.queries.night import Night
from qualifying.queries.pits import Pits
from qualifying.queries.records import Record, circuit_records
from qualifying.rules.places import Reason
from qualifying.wording import WEATHER_NAMES, explain


@extend_schema_field(OpenApiTypes.STR)
class ReasonField(serializers.Field[list[Reason], str, str, Any]):
    def to_representation(self, value: list[Reason]) -> str:
        return explain(value)


class PitTurnSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField(source="number")
    team = ReferenceSerializer(allow_null=True)
    driver = ReferenceSerializer(allow_null=True, help_text="For a driver who has no team.")
    reason = ReasonField(source="reasons")
    deadline = serializers.DateTimeField(allow_null=True)
    due = serializers.BooleanField(source="is_due", help_text="The choice is waiting for it.")
    stand = serializers.IntegerField(allow_null=True)
    how = serializers.ChoiceField(PitTurn.How.values, allow_blank=True)


class PitsSerializer(serializers.Serializer[Any]):
    stands = serializers.IntegerField(source="draft.stands", allow_null=True)
    exit_at_first_stand = serializers.BooleanField(source="draft.exit_at_first", allow_null=True)
    opens_at = serializers.DateTimeField(source="draft.opens_at", allow_null=True)
    finished = serializers.BooleanField(source="is_finished")
    free = serializers.ListField(child=serializers.IntegerField(), help_text="Stands to pick from.")
    turns = PitTurnSerializer(source="published_turns", many=True)


class PlaceSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField()
    driver = ReferenceSerializer(source="runner.driver")
    team = ReferenceSerializer(source="runner.team", allow_null=True)
    reason = ReasonField(source="reasons")


class RunningOrderSerializer(serializers.Serializer[Any]):
    fixed = serializers.BooleanField(help_text="Until it is, a corrected result can change it.")
    order = PlaceSerializer(many=True)


class FiguresSerializer(serializers.Serializer[Any]):
    tyres = serializers.ChoiceField(list(map(str, Tyres)), source="lap.tyres")
    time = serializers.IntegerField(
        source="timed.time", allow_null=True, help_text="In hundredths."
    )
    rolls = serializers.IntegerField(source="timed.rolls", allow_null=True)
    penalties = serializers.IntegerField(source="timed.penalties")
    total = serializers.IntegerField(allow_null=True)


class LapSerializer(FiguresSerializer):
    id = serializers.CharField(source="lap.public_id")
    run = serializers.IntegerField(source="timed.run")
    driver = ReferenceSerializer(source="runner.driver")
    team = ReferenceSerializer(source="runner.team", allow_null=True)
    finished = serializers.BooleanField(source="lap.finished")
    failure = serializers.ChoiceField(
        list(map(str, Failure)), source="timed.failure", allow_null=True
    )
    overshot = serializers.IntegerField(source="lap.overshot")
    top_rolls = serializers.IntegerField(source="lap.top_rolls")
    debris_crossed = serializers.IntegerField(source="lap.debris_crossed")
    engine_dice_owed = serializers.IntegerField(source="timed.engine_dice_owed")
    debris_dice_owed = serializers.IntegerField(source="timed.debris_dice_owed")
    engine_rolls = serializers.ListField(
        source="lap.engine_rolls", child=serializers.IntegerField()
    )
    debris_rolls = serializers.ListField(
        source="lap.debris_rolls", child=serializers.IntegerField()
    )
    marshal = serializers.CharField(source="lap.marshal", allow_blank=True)
    ruled = serializers.ChoiceField(Lap.Ruled.values, source="lap.ruled", allow_blank=True)
    reason = ReasonField(source="lap.reasons")


class QualifyingCarSerializer(serializers.Serializer[Any]):
    driver = ReferenceSerializer()
    tyres = serializers.ChoiceField(list(map(str, Tyres)))
    engine = serializers.IntegerField(help_text="Its points, as built.")


class QualifyingSerializer(serializers.Serializer[Any]):
    weather = serializers.ChoiceField(
        list(WEATHER_NAMES), source="session.weather", allow_blank=True
    )
    temperature = serializers.IntegerField(source="session.temperature", allow_null=True)
    engine_figure = serializers.IntegerField()
    par = ParField()
    cars = QualifyingCarSerializer(source="starters", many=True)
    laps = LapSerializer(many=True)


class GridSlotSerializer(PlaceSerializer):
    total = serializers.IntegerField(allow_null=True)


class GridSerializer(serializers.Serializer[Any]):
    method = serializers.ChoiceField(list(map(str, GridMethod)))
    provisional = serializers.BooleanField(help_text="Qualifying is still open.")
    grid = GridSlotSerializer(many=True)


class RecordSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField()
    driver = serializers.SerializerMethodField()
    season = serializers.SlugField(source="round.season.slug")
    round = serializers.CharField(source="round.public_id")
    lap = FiguresSerializer()

    @extend_schema_field(ReferenceSerializer)
    def get_driver(self, record: Record) -> dict[str, str]:
        driver = record.lap.runner.driver
        return {"id": driver.public_id, "name": record.round.season.name_of(driver)}


class RecordsSerializer(serializers.Serializer[Any]):
    dry = RecordSerializer(many=True)
    rain = RecordSerializer(many=True)


@extend_schema(tags=["race night"])
class OneThing(ReadView[Round], GenericViewSet[Round]):
    """One object that is worked out, and not a list of rows."""

    queryset = Round.objects.none()
    pagination_class = None
    filter_backends = ()

    @property
    def night(self) -> Night:
        rounds = self.season.rounds.select_related("circuit")
        return Night(Heat.main(get_object_or_404(rounds, public_id=self.kwargs["id"])))

    def thing(self) -> object:
        raise NotImplementedError

    def retrieve(self, request: Request, **arguments: str) -> Response:
        return Response(self.get_serializer(self.thing()).data)


class PitChoice(OneThing):
    """The order in which stands are chosen, and who has which."""

    serializer_class = PitsSerializer

    def thing(self) -> object:
        return Pits(self.night)


class RunningOrder(OneThing):
    """Empty for a round that is not next, and was not run at the race desk."""

    serializer_class = RunningOrderSerializer

    def thing(self) -> object:
        night = self.night
        order = night.running_order if night.has_orders else []
        return {"fixed": night.session.order_fixed, "order": order}


class Qualifying(OneThing):
    """Every lap in the order run, void ones too."""

    serializer_class = QualifyingSerializer

    def thing(self) -> object:
        return self.night


class Grid(OneThing):
    """Empty until a lap has been run or the grid has been set."""

    serializer_class = GridSerializer

    def thing(self) -> object:
        night = self.night
        return {
            "method": night.rules.grid,
            "provisional": not night.session.grid_set_at,
            "grid": night.grid if night.has_grid else [],
        }


class Records(OneThing):
    """A circuit's ten best qualifying laps in the dry, and in rain."""

    serializer_class = RecordsSerializer

    def thing(self) -> object:
        return circuit_records(get_object_or_404(self.league.circuits, public_id=self.kwargs["id"]))
