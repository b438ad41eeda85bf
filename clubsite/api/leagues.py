"""Leagues, and what outlives their seasons."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.viewsets import ReadOnlyModelViewSet

from clubsite.api.access import token_of
from clubsite.api.base import ReadView
from clubsite.api.career_shapes import CareerQuery, CareerSerializer
from clubsite.api.fields import IdentifiedSerializer, ParField
from league.models import Circuit, Driver, League, Player, Team
from league.names import name_key
from league.queries.access import leagues_visible_to

_with_career = extend_schema_view(retrieve=extend_schema(parameters=[CareerQuery]))


class LeagueSerializer(IdentifiedSerializer):
    class Meta:
        model = League
        fields = ("id", "slug", "name", "description", "is_public", "time_zone")


@extend_schema(tags=["leagues"])
class Leagues(ReadView[League], ReadOnlyModelViewSet[League]):
    """Public leagues, and a private one for its tokens and its signed-in commissioners."""

    queryset = League.objects.none()
    serializer_class = LeagueSerializer
    lookup_field, lookup_url_kwarg = "slug", "league"

    def visible(self) -> QuerySet[League]:
        token = token_of(self.request)
        own = League.objects.filter(pk__in=[token.league_id] if token else [])
        return leagues_visible_to(self.request.user) | own


class PlayerSerializer(IdentifiedSerializer):
    class Meta:
        model = Player
        fields: tuple[str, ...] = ("id", "name", "archived")


class PlayerCareerSerializer(PlayerSerializer):
    career = CareerSerializer()

    class Meta(PlayerSerializer.Meta):
        fields = (*PlayerSerializer.Meta.fields, "career")


@_with_career
@extend_schema(tags=["people"])
class Players(ReadView[Player], ReadOnlyModelViewSet[Player]):
    """The people who play."""

    queryset = Player.objects.none()
    serializer_class = PlayerSerializer
    filterset_fields = ("archived",)

    def visible(self) -> QuerySet[Player]:
        return self.league.players.all()

    def get_serializer_class(self) -> type[serializers.BaseSerializer[Any]]:
        return PlayerCareerSerializer if self.action == "retrieve" else PlayerSerializer


class CircuitSerializer(IdentifiedSerializer):
    par = ParField()

    class Meta:
        model = Circuit
        fields = (
            *("id", "name", "archived", "stands", "pit_exit", "weather_table", "temperature"),
            "par",
        )


@extend_schema(tags=["leagues"])
class Circuits(ReadView[Circuit], ReadOnlyModelViewSet[Circuit]):
    """The circuits that the league races on."""

    queryset = Circuit.objects.none()
    serializer_class = CircuitSerializer
    filterset_fields = ("archived",)

    def visible(self) -> QuerySet[Circuit]:
        return self.league.circuits.all()


class CompetitorFilter(filters.FilterSet):  # type: ignore[misc]
    name = filters.CharFilter(method="by_name", help_text="A present or former name, in any case.")
    archived = filters.BooleanFilter()

    def by_name(self, queryset: QuerySet[Any], field: str, value: str) -> QuerySet[Any]:
        return queryset.filter(aliases__key=name_key(value))


class DriverSerializer(IdentifiedSerializer):
    names = serializers.ListField(
        source="aliases.all", child=serializers.CharField(), help_text="Every name, old ones too."
    )

    class Meta:
        model: type[Driver | Team] = Driver
        fields: tuple[str, ...] = ("id", "name", "names", "archived")


class TeamSerializer(DriverSerializer):
    class Meta:
        model = Team
        fields = (*DriverSerializer.Meta.fields, "colour")


class DriverCareerSerializer(DriverSerializer):
    career = CareerSerializer()

    class Meta(DriverSerializer.Meta):
        fields = (*DriverSerializer.Meta.fields, "career")


class TeamCareerSerializer(DriverCareerSerializer):
    class Meta:
        model = Team
        fields = (*TeamSerializer.Meta.fields, "career")


class Competitors(ReadView[Any], ReadOnlyModelViewSet[Any]):
    filterset_class = CompetitorFilter
    model: type[Driver | Team]
    detail_serializer: type[DriverSerializer]

    def visible(self) -> QuerySet[Any]:
        return self.model.objects.filter(league=self.league, merged_into=None).prefetch_related(
            "aliases"
        )

    def get_object(self) -> Any:
        found = self.model.objects.filter(league=self.league, public_id=self.kwargs["id"]).first()
        if found is None:
            raise Http404
        return found.merged_into or found

    def get_serializer_class(self) -> type[serializers.BaseSerializer[Any]]:
        return (
            self.detail_serializer if self.action == "retrieve" else super().get_serializer_class()
        )


@_with_career
@extend_schema(tags=["people"])
class Drivers(Competitors):
    """Drivers. The id of one who was merged into another gives that other."""

    model, queryset = Driver, Driver.objects.none()
    serializer_class, detail_serializer = DriverSerializer, DriverCareerSerializer


@_with_career
@extend_schema(tags=["people"])
class Teams(Competitors):
    """Teams. The id of one that was merged into another gives that other."""

    model, queryset = Team, Team.objects.none()
    serializer_class, detail_serializer = TeamSerializer, TeamCareerSerializer
