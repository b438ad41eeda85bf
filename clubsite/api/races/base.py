"""Finding a race for whoever may see it, and responding with its scene."""

import hashlib
from functools import cached_property
from typing import Any

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from clubsite.api.access import (
    LinkAuthentication,
    ReadOnlySessionAuthentication,
    TokenAuthentication,
    link_of,
    token_of,
)
from clubsite.api.base import ReadView, json_response
from clubsite.api.races.scenes import scene_of
from clubsite.api.races.shapes import SceneSerializer
from league.models import Player
from league.queries.access import may_see
from races.web.models import Seat, WebRace
from races.web.people import Person
from races.web.queries import for_polling, web_races
from races.web.scene import Scene, watching


class RaceBaseViewSet(ReadView[Any], GenericViewSet[Any]):
    authentication_classes: Any = (
        LinkAuthentication,
        TokenAuthentication,
        ReadOnlySessionAuthentication,
    )
    queryset = WebRace.objects.none()
    serializer_class: Any = SceneSerializer
    pagination_class: Any = None
    filter_backends = ()
    needs_link = False
    # Set by an action that has the new scene in hand already.
    scene: Scene | None = None

    def check_permissions(self, request: Request) -> None:
        is_offered = (request.method or "").lower() in self.action_map
        if is_offered and self.needs_link and not link_of(request):
            text = _("This needs the secret of a player's private link.")
            if token_of(request):
                raise exceptions.PermissionDenied(text)
            raise exceptions.NotAuthenticated(text)

    @property
    def player(self) -> Player:
        """The link's player, on a route that names no race and so admits no guest."""
        link = link_of(self.request)
        assert link is not None
        assert link.person.player is not None
        return link.person.player

    @cached_property
    def web(self) -> WebRace:
        web = get_object_or_404(for_polling(), race__public_id=self.kwargs["race"])
        caller = link_of(self.request) or token_of(self.request)
        is_member = caller and caller.league_id == web.race.league_id
        if not (is_member or may_see(self.request.user, web.race.league)):
            raise Http404
        return web

    @cached_property
    def full_race(self) -> WebRace:
        return get_object_or_404(web_races(), pk=self.web.pk)

    @property
    def person(self) -> Person | None:
        """Whoever the link stands for, or None for a spectator, such as another league's link."""
        link = link_of(self.request)
        return link.person if link and link.league_id == self.web.race.league_id else None

    @property
    def seat(self) -> Seat:
        return get_object_or_404(self.web.seats, public_id=self.kwargs["car"])

    def etag_of(self, web: WebRace) -> str:
        """Return the scene's ETag without building it. The stamp covers names and colours."""
        link = link_of(self.request)
        parts = (settings.RELEASE, get_language(), web.race.league.stamp, web.pk, web.revision)
        digest = hashlib.blake2s(repr((*parts, link and link.name)).encode(), digest_size=16)
        return f'"{digest.hexdigest()}"'

    def scene_response(self) -> HttpResponse:
        scene = self.scene or watching(self.web, self.person)
        response = json_response(scene_of(scene))
        response["ETag"] = self.etag_of(scene.web)
        return response
