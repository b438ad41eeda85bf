"""What a commissioner does to a race, with a token that may write."""

from dataclasses import fields
from functools import cached_property
from typing import ClassVar

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.request import Request

from clubsite.api.access import link_of, token_of
from clubsite.api.inputs import Input, Known, ReasonInput, Values, Whole
from clubsite.api.races.base import RaceBaseViewSet
from clubsite.api.races.inputs import TimingInput, take_timing
from clubsite.api.races.playing import LAST_TURN
from clubsite.api.writing import WriteViewSet, write
from clubsite.models import Token
from league import limits
from league.models import Player
from races.web.services import stewarding
from races.web.services.opening import Timing


class ExtensionInput(Input):
    error_fields: ClassVar = {"turn_over": "turn"}

    turn = Whole(1, LAST_TURN, help_text="An open decision that has a deadline.")
    seconds = Whole(1, limits.LONGEST_TURN)


class ReplacementInput(Input):
    player = Known(Player, allow_null=True, help_text="An id or a name. With null, a bot drives.")


@extend_schema(tags=["stewarding"])
class StewardingViewSet(WriteViewSet, RaceBaseViewSet):
    """A steward's actions, each of which responds with the new scene as a spectator sees it."""

    @cached_property
    def token(self) -> Token | None:
        token = token_of(self.request)
        return token if token and token.league_id == self.web.race.league_id else None

    def check_permissions(self, request: Request) -> None:
        if link_of(request):
            raise exceptions.PermissionDenied(_("This needs a token that may write."))
        super().check_permissions(request)

    def current_response(self) -> HttpResponse:
        return self.scene_response()

    @write()
    def start(self, values: Values) -> None:
        """Start now. A bot builds every car that is not built yet."""
        stewarding.start_now(web=self.web, actor=self.actor)

    @write(TimingInput, {"turn_seconds": 120})
    def retime(self, values: Values) -> None:
        """Change some of the timing. Whoever is to play gets a whole turn."""
        present = Timing(
            **{each.name: getattr(self.full_race, each.name) for each in fields(Timing)}
        )
        stewarding.retime(web=self.web, timing=take_timing(values, present), actor=self.actor)

    @write()
    def pause(self, values: Values) -> None:
        """Stop every turn and every clock."""
        stewarding.pause(web=self.web, actor=self.actor)

    @write()
    def resume(self, values: Values) -> None:
        """Go on. After the flag, it offers a result that the round refused once more."""
        stewarding.resume(web=self.web, actor=self.actor)

    @write(ExtensionInput, {"turn": 57, "seconds": 3600})
    def extend(self, values: Values) -> None:
        """Give more time to a turn, and to any others that are open beside it."""
        stewarding.extend(web=self.web, actor=self.actor, **values)

    @write(ReplacementInput, {"player": "Sam"})
    def replace_player(self, values: Values) -> None:
        """Give a car to another player, or to a bot for good."""
        stewarding.replace_player(web=self.web, seat=self.seat, actor=self.actor, **values)

    @write(ReasonInput, {"reason": "Took advice from an engine."})
    def disqualify(self, values: Values) -> None:
        """Take a car out of a race that has started."""
        stewarding.disqualify(web=self.web, seat=self.seat, actor=self.actor, **values)

    @write(ReasonInput, {"reason": "Too few players came."})
    def call_off(self, values: Values) -> None:
        """End the race with no result. A round keeps its laps and its grid."""
        stewarding.call_off(web=self.web, actor=self.actor, **values)
