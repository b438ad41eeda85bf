"""The stewards' rulings."""

from typing import ClassVar

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.viewsets import ReadOnlyModelViewSet

from clubsite.api import inputs
from clubsite.api.fields import IdentifiedSerializer, PointsField, ReferenceSerializer
from clubsite.api.filters import CompetitorsFilter, RoundNumberFilter
from clubsite.api.inputs import ExactPoints, Known, ReasonInput, Values, Whole
from clubsite.api.writing import WriteViewSet, write
from league import limits
from league.models import Heat, Round, Ruling, Team
from league.queries.rulings import season_rulings
from league.services.rulings import issue_ruling, withdraw_ruling


class RulingSerializer(IdentifiedSerializer):
    driver = ReferenceSerializer(allow_null=True)
    team = ReferenceSerializer(allow_null=True)
    round = serializers.IntegerField(source="round.number", allow_null=True)
    heat = serializers.CharField(source="heat.public_id", allow_null=True)
    points = PointsField(allow_null=True)

    class Meta:
        model = Ruling
        fields = (
            *("id", "effect", "driver", "team", "round", "heat", "points", "places", "reason"),
            *("author", "issued_at", "withdrawn_at", "withdrawn_by", "withdrawal_reason"),
        )


class RulingFilter(CompetitorsFilter):
    round = RoundNumberFilter("round__number")
    effect = filters.ChoiceFilter(choices=Ruling.Effect.choices)
    withdrawn = filters.BooleanFilter("withdrawn_at", "isnull", exclude=True)


class RulingInput(ReasonInput):
    error_fields: ClassVar = {
        **dict.fromkeys(("no_reason", "ruling_repeated"), "reason"),
        **dict.fromkeys(("no_round", "already_raced", "not_in_result"), "round"),
        "no_points": "points",
        "no_places": "places",
        "whole_round": "heat",
        "points_are_given": "effect",
    }

    effect = inputs.choice(Ruling.Effect)
    driver = Known(required=False)
    team = Known(Team, required=False, help_text="In place of a driver.")
    round = inputs.round_number(required=False, allow_null=True, help_text="A round's number.")
    heat = serializers.CharField(
        required=False, allow_null=True, help_text="A heat's id, for a sprint or one table."
    )
    points = ExactPoints(required=False, help_text="For `adjust`. Below zero takes them away.")
    places = Whole(1, limits.DRIVERS, required=False)

    def validate_round(self, number: int | None) -> Round | None:
        found: Round | None = self.context["view"].season.rounds.filter(number=number).first()
        if number and not found:
            raise serializers.ValidationError(_("This season has no such round."))
        return found

    def validate_heat(self, public_id: str | None) -> Heat | None:
        own = Heat.objects.filter(round__season=self.context["view"].season)
        found = own.filter(public_id=public_id or "").first()
        if public_id and not found:
            raise serializers.ValidationError(_("This season has no such heat."))
        return found

    def validate(self, attrs: Values) -> Values:
        if ("driver" in attrs) == ("team" in attrs):
            raise serializers.ValidationError({"driver": _("Name either a driver or a team.")})
        if attrs.get("heat") and attrs.get("round") not in (None, attrs["heat"].round):
            raise serializers.ValidationError({"heat": _("That heat is in another round.")})
        return attrs


@extend_schema(tags=["results"])
class RulingsViewSet(WriteViewSet, ReadOnlyModelViewSet[Ruling]):
    """The stewards' decisions, withdrawn ones included."""

    queryset = Ruling.objects.none()
    serializer_class = RulingSerializer
    filterset_class = RulingFilter

    def visible(self) -> QuerySet[Ruling]:
        return season_rulings(self.season)

    @write(
        RulingInput,
        {"effect": "adjust", "driver": "Bo", "round": 1, "points": -2, "reason": "Blocking."},
        status=201,
    )
    def create(self, values: Values) -> str:
        """Make a ruling on a driver or a team."""
        against = values.pop("driver", None) or values.pop("team")
        round_ = values.pop("round", None)
        return issue_ruling(
            season=self.season, against=against, round_=round_, actor=self.actor, **values
        ).public_id

    @write(ReasonInput, {"reason": "Upheld on appeal."})
    def withdraw(self, values: Values) -> None:
        """Withdraw a ruling. It stays on the list, marked as withdrawn."""
        withdraw_ruling(ruling=self.get_object(), actor=self.actor, **values)
