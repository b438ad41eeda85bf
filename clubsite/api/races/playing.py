"""What a player does, signed in with their link."""

from collections.abc import Callable
from functools import cached_property
from typing import ClassVar

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers

from clubsite.api import inputs
from clubsite.api.directory import Directory
from clubsite.api.errors import Refused
from clubsite.api.inputs import Input, Values, Whole
from clubsite.api.races.base import RaceBaseViewSet
from clubsite.api.races.choices import SUGGESTED
from clubsite.api.races.inputs import PracticeInput, take_rules
from clubsite.api.resources.desk import CarPointsSerializer
from clubsite.api.writing import WriteSpec, write
from engine import Car
from engine.bots.orders import Aim
from engine.dice import GEAR_DICE
from league import limits
from league.words import Refusal, gettext_noop
from races.web.models import Decision
from races.web.people import Person
from races.web.scene import Scene
from races.web.services import deciding, opening, seats

LAST_TURN = 2**31 - 1


class DecisionInput(Input):
    error_fields: ClassVar = {
        "no_such_turn": "turn",
        "no_such_option": "option",
        "unconfirmed": "confirm",
        "illegal_car": "car",
        "word_too_long": "word",
    }

    turn = Whole(1, LAST_TURN, help_text="Of the open decision that this answers.")
    option = serializers.CharField(
        max_length=limits.NAME_LENGTH, required=False, help_text="The `id` of one of its options."
    )
    confirm = serializers.BooleanField(default=False, help_text="For a move that is `out`.")
    car = CarPointsSerializer(required=False, help_text="For building, in place of an option.")
    word = serializers.CharField(
        max_length=limits.WORD_LENGTH,
        required=False,
        allow_blank=True,
        help_text="For building. It is mixed into the dice, and is public from then on.",
    )

    def validate(self, attrs: Values) -> Values:
        if "option" not in attrs and "car" not in attrs:
            raise serializers.ValidationError({"option": _("Name an option, or send a car.")})
        return attrs


class OrdersInput(Input):
    gears = serializers.ListField(
        child=Whole(min(GEAR_DICE), max(GEAR_DICE)),
        max_length=limits.ORDERS,
        help_text="One for each of the race's next turns. None cancels the orders.",
    )
    aim = inputs.choice(
        Aim, default=None, allow_null=True, help_text="With none, the player is asked for the cell."
    )


@extend_schema(tags=["playing"])
class PlayingViewSet(RaceBaseViewSet):
    """A player's actions. The turn's number does the work of Idempotency-Key and If-Match."""

    needs_link = True

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.player.league)

    @property
    def driving(self) -> Person:
        if not self.person:
            raise exceptions.PermissionDenied(_("This link is for another league."))
        return self.person

    def run_write(self, spec: WriteSpec, perform: Callable[[Values], str | None]) -> HttpResponse:
        sent = spec.checked(spec.body_of(self.request), self)
        try:
            if opened := perform(dict(sent.validated_data)):
                self.kwargs["race"] = opened
        except Refusal as refusal:
            raise Refused(refusal, sent.at_fault(refusal)) from None
        response = self.scene_response()
        response.status_code = spec.status
        return response

    @write(DecisionInput, {"turn": 57, "option": "4"})
    def decide(self, values: Values) -> None:
        """Make an open decision. A turn that has gone is refused with 409, and the reason."""
        person, turn = self.driving, values["turn"]
        answer = deciding.Answer(
            values.get("option", ""), values["confirm"], self._car(values), values.get("word", "")
        )
        self.scene = deciding.decide(web=self.web, turn=turn, answer=answer, person=person)

    @write(OrdersInput, {"gears": [4, 3], "aim": "safest"})
    def leave_orders(self, values: Values) -> None:
        """Leave standing orders for a car. They never put it out."""
        aim = values["aim"] and Aim(values["aim"])
        seats.leave_orders(
            web=self.web, person=self.driving, seat=self.seat, gears=values["gears"], aim=aim
        )

    @write()
    def hand_to_bot(self, values: Values) -> None:
        """Hand a car to a bot."""
        seats.hand_to_bot(web=self.web, person=self.driving, seat=self.seat)

    @write()
    def take_back(self, values: Values) -> None:
        """Take a car back from its bot."""
        seats.hand_to_bot(web=self.web, person=self.driving, seat=self.seat, handed=False)

    @write()
    def rebuild(self, values: Values) -> None:
        """Be asked for the car again, while the cars are still being built."""
        seats.rebuild_car(web=self.web, person=self.driving, seat=self.seat)

    @write(PracticeInput, {"circuit": "Harbour", "bots": 5, "laps": 1}, status=201)
    def practise(self, values: Values) -> str:
        """Start a practice race, with no clock. A player's latest five are kept."""
        rules = take_rules(values)
        return opening.open_practice(player=self.player, rules=rules, **values).race.public_id

    def _car(self, values: Values) -> Car | None:
        """Return the car to build, if any. Refuse stray fields, which the service would ignore."""
        asked = self.web.decisions.filter(turn=values["turn"], made_at=None)
        decision = asked.only("web", "kind", "seat").first()
        stray = sorted(values.keys() & {"car", "word"})
        if not decision or not (stray or decision.kind == Decision.Kind.CAR):
            return None
        deciding.check_holds(self.driving, decision.seat)
        if decision.kind != Decision.Kind.CAR:
            text = _("This turn is not for building a car.")
            raise serializers.ValidationError(dict.fromkeys(stray, text))
        if "car" in values:
            return Car(**values["car"])
        if values["option"] != SUGGESTED:
            template = gettext_noop("take the option “%(name)s”, or send a car.")
            raise Refusal("no_such_option", template, name=SUGGESTED)
        return Scene(self.full_race).suggested_car(decision.seat)
