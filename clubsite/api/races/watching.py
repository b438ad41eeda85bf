"""Reading races: lists of them, and one's scene, board, events and record."""

from collections.abc import Callable
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse, HttpResponseNotModified
from django.utils.cache import get_conditional_response
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from clubsite.api import inputs
from clubsite.api.base import Pagination, ReadView, checked_query
from clubsite.api.races import shapes
from clubsite.api.races.base import RaceBaseViewSet
from clubsite.api.races.choices import Shown
from clubsite.api.races.scenes import summary_of
from league.words import Refusal
from league.words import gettext_noop as _
from races.web.models import Decision, Stage, WebRace
from races.web.queries import races_of, ticking, web_races
from races.web.records import record_text

_LAST_EVENT = 2**31 - 1


class RacesQuery(serializers.Serializer[Any]):
    stage = inputs.choice(shapes.STAGES, required=False)


class EventsQuery(serializers.Serializer[Any]):
    since = serializers.IntegerField(
        min_value=1, max_value=_LAST_EVENT, default=1, help_text="The first event's number."
    )


def _page_of(
    view: ReadView[Any], races: QuerySet[WebRace], show: Callable[[Any], Shown]
) -> Response:
    if stage := checked_query(view.request, RacesQuery).get("stage"):
        races = races.filter(race__stage=stage)
    page = view.paginate_queryset(races.defer("bookmarks", "race__setup", "race__classification"))
    return view.get_paginated_response(list(map(show, page or ())))


@extend_schema(tags=["web races"], parameters=[RacesQuery])
class LeagueRacesViewSet(ReadView[WebRace], GenericViewSet[WebRace]):
    """The league's rounds and friendlies on the web, newest first. Practice is left out."""

    queryset = WebRace.objects.none()
    serializer_class = shapes.WebRaceSerializer

    def list(self, request: Request, **arguments: str) -> Response:
        races = web_races().filter(race__league=self.league)
        return _page_of(self, races.exclude(purpose=WebRace.Purpose.PRACTICE), summary_of)


@extend_schema(tags=["web races"], parameters=[RacesQuery])
class OwnRacesViewSet(RaceBaseViewSet):
    """The races in which the link's player has a car, newest first."""

    needs_link = True
    serializer_class = shapes.OwnRaceSerializer
    pagination_class = Pagination

    @extend_schema(operation_id="list_own_races")
    def list(self, request: Request) -> Response:
        player = self.player
        own = ticking().filter(web=OuterRef("pk"), seat__player=player, by=Decision.By.PLAYER)
        races = races_of(player).annotate(waiting=Exists(own))
        return _page_of(self, races, lambda web: summary_of(web) | {"waiting": web.waiting})


@extend_schema(tags=["web races"])
class RaceViewSet(RaceBaseViewSet):
    """The race as the caller sees it now. Poll it with If-None-Match."""

    def retrieve(self, request: Request, **arguments: str) -> HttpResponse:
        etag = self.etag_of(self.web)
        if isinstance(get_conditional_response(request, etag), HttpResponseNotModified):
            return HttpResponseNotModified(headers={"ETag": etag})
        return self.scene_response()


@extend_schema(tags=["web races"])
class BoardViewSet(RaceBaseViewSet):
    """The race's own copy of its board."""

    serializer_class = shapes.BoardSerializer

    def retrieve(self, request: Request, **arguments: str) -> Response:
        return Response({"name": self.full_race.circuit_name, "text": self.full_race.race.board})


@extend_schema(tags=["web races"], parameters=[EventsQuery])
class EventsViewSet(RaceBaseViewSet):
    """What has happened since the start, in order. An event never changes."""

    serializer_class = shapes.RaceEventSerializer
    pagination_class = Pagination

    def list(self, request: Request, **arguments: str) -> Response:
        events = self.web.race.events.filter(
            number__gte=checked_query(request, EventsQuery)["since"]
        )
        return self.get_paginated_response(self.paginate_queryset(events.values("number", "event")))


@extend_schema(tags=["web races"])
class RecordViewSet(RaceBaseViewSet):
    """After the flag: the race's record for `pitboard verify`, with the dice's secret."""

    serializer_class = shapes.RaceRecordSerializer
    more_errors = (409,)

    def retrieve(self, request: Request, **arguments: str) -> HttpResponse:
        if self.full_race.race.stage != Stage.DONE:
            raise Refusal("no_record", _("a race has its record once it has reached the flag."))
        return HttpResponse(record_text(self.full_race.race), "application/json")
