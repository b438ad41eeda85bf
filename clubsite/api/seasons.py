"""Seasons, their entries and their rulings."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from django import forms
from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.viewsets import ReadOnlyModelViewSet

from clubsite.api.base import ReadView
from clubsite.api.fields import IdentifiedSerializer, PointsField, ReferenceSerializer
from league import limits
from league.models import Entry, League, Ruling, Season, TeamEntry
from league.queries.current import current_season
from league.queries.line_ups import season_entries
from league.queries.rulings import season_rulings
from league.scoring.document import write_scoring


class RoundNumberFilter(filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, field_name: str) -> None:
        super().__init__(
            field_name, min_value=1, max_value=limits.ROUNDS, help_text="A round's number."
        )


class SeasonSerializer(IdentifiedSerializer):
    previous = serializers.CharField(source="previous.slug", allow_null=True)
    position = serializers.IntegerField(
        help_text="Its place in the league's order of seasons, where 1 is the oldest."
    )
    current = serializers.SerializerMethodField(
        help_text="Whether it is the season that the league's page and widgets show."
    )
    scoring = serializers.SerializerMethodField(help_text="As in a scoring file, without rulings.")

    class Meta:
        model = Season
        fields = (
            *("id", "slug", "name", "previous", "position", "current"),
            *("closed_at", "revision", "scoring"),
        )

    @cached_property
    def _current(self) -> Callable[[League], Season | None]:
        """One query for a whole list."""
        return cache(current_season)

    def get_current(self, season: Season) -> bool:
        return season == self._current(season.league)

    def get_scoring(self, season: Season) -> dict[str, Any]:
        return write_scoring(season.scoring)


class SeasonFilter(filters.FilterSet):  # type: ignore[misc]
    closed = filters.BooleanFilter("closed_at", "isnull", exclude=True)


@extend_schema(tags=["leagues"])
class Seasons(ReadView[Season], ReadOnlyModelViewSet[Season]):
    """A league's seasons, in the order in which they were created."""

    queryset = Season.objects.none()
    serializer_class = SeasonSerializer
    filterset_class = SeasonFilter
    lookup_field, lookup_url_kwarg = "slug", "season"

    def visible(self) -> QuerySet[Season]:
        return self.league.seasons.select_related("previous").order_by("pk")


class EntrySerializer(IdentifiedSerializer):
    driver = ReferenceSerializer()
    team = ReferenceSerializer(allow_null=True)
    player = ReferenceSerializer(allow_null=True, help_text="Null where the team's owner plays.")

    class Meta:
        model = Entry
        fields = ("id", "driver", "team", "player", "first_round", "last_round", "reserve")


class CompetitorsFilter(filters.FilterSet):  # type: ignore[misc]
    driver = filters.CharFilter("driver__public_id", help_text="A driver's id.")
    team = filters.CharFilter("team__public_id", help_text="A team's id.")


@extend_schema(tags=["people"])
class Entries(ReadView[Entry], ReadOnlyModelViewSet[Entry]):
    """Who drives for whom, and in which rounds."""

    queryset = Entry.objects.none()
    serializer_class = EntrySerializer
    filterset_class = CompetitorsFilter

    def visible(self) -> QuerySet[Entry]:
        return season_entries(self.season)


class TeamEntrySerializer(serializers.ModelSerializer[TeamEntry]):
    team = ReferenceSerializer()
    owner = ReferenceSerializer(allow_null=True)

    class Meta:
        model = TeamEntry
        fields = ("team", "owner", "keeps_rank")


@extend_schema(tags=["people"])
class TeamEntries(ReadView[TeamEntry], ReadOnlyModelViewSet[TeamEntry]):
    """The season's teams, and who owns each."""

    queryset = TeamEntry.objects.none()
    serializer_class = TeamEntrySerializer
    lookup_field = "team__public_id"

    def visible(self) -> QuerySet[TeamEntry]:
        return self.season.team_entries.select_related("team", "owner")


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


@extend_schema(tags=["results"])
class Rulings(ReadView[Ruling], ReadOnlyModelViewSet[Ruling]):
    """The stewards' decisions, withdrawn ones included."""

    queryset = Ruling.objects.none()
    serializer_class = RulingSerializer
    filterset_class = RulingFilter

    def visible(self) -> QuerySet[Ruling]:
        return season_rulings(self.season)
