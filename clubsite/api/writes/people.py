"""A league's players, teams, drivers and circuits."""

from typing import Any, ClassVar

from rest_framework import serializers

from clubsite.api import leagues as reads
from clubsite.api.writes import inputs
from clubsite.api.writes.base import WriteView, write
from clubsite.api.writes.inputs import Input, Known, Values, Whole
from league import limits
from league.models import Circuit, Driver, Player, Team
from league.services import people
from league.services.merging import merge


class NamedInput(Input):
    blames: ClassVar[dict[str, str]] = dict.fromkeys(("name_empty", "name_taken"), "name")

    name = inputs.name()
    archived = serializers.BooleanField(required=False)


class PlayerInput(NamedInput):
    email = serializers.EmailField(
        required=False, allow_blank=True, max_length=254, help_text="No reply ever holds it."
    )


class TeamInput(NamedInput):
    colour = serializers.RegexField(r"^#[0-9a-fA-F]{6}$", required=False)


class CircuitInput(NamedInput):
    blames: ClassVar = NamedInput.blames | dict.fromkeys(
        ("bad_weather_table", "weather_missing", "weather_twice"), "weather_table"
    )

    stands = Whole(1, limits.STANDS, required=False, allow_null=True)
    pit_exit = inputs.choice(Circuit.PitExit, required=False, allow_blank=True)
    weather_table = serializers.CharField(max_length=400, required=False, allow_blank=True)
    temperature = Whole(-limits.CELSIUS, limits.CELSIUS, required=False, allow_null=True)
    par = inputs.Number(
        source="typed_par",
        min_value=1,
        max_value=limits.WHOLE_NUMBER,
        required=False,
        allow_null=True,
        help_text="For a circuit with no board. A board's own par wins.",
    )


class DriverMergeInput(Input):
    blames: ClassVar = {"merge_itself": "duplicate"}

    duplicate = Known(Driver)


class TeamMergeInput(DriverMergeInput):
    duplicate = Known(Team)


def _adding(model: Any, takes: type[Input], example: Values) -> Any:
    def create(view: WriteView, values: Values) -> str:
        """Add one to the league. Entering it in a season is a separate step."""
        return str(
            people.add(model=model, league=view.league, actor=view.actor, **values).public_id
        )

    return write(takes, example, status=201)(create)


def _changing(takes: type[Input], example: Values) -> Any:
    def change(view: WriteView, values: Values) -> None:
        """Rename, change or archive it. Closed seasons keep the name that they had."""
        people.update(named=view.get_object(), actor=view.actor, **values)

    return write(inputs.changing(takes, takes.__name__.replace("Input", "ChangeInput")), example)(
        change
    )


def _merging(takes: type[Input], example: Values) -> Any:
    def absorb(view: WriteView, values: Values) -> None:
        """Merge a duplicate into this one, which takes over its results and names."""
        merge(duplicate=values["duplicate"], into=view.get_object(), actor=view.actor)

    return write(takes, example)(absorb)


class NamedView(WriteView):
    @write(status=204)
    def remove(self, values: Values) -> None:
        """Delete it, unless it is part of a season's record."""
        people.delete(named=self.get_object(), actor=self.actor)


class Players(NamedView, reads.Players):
    __doc__ = reads.Players.__doc__
    create = _adding(Player, PlayerInput, {"name": "Lou"})
    change = _changing(PlayerInput, {"archived": True})


class Circuits(NamedView, reads.Circuits):
    __doc__ = reads.Circuits.__doc__
    create = _adding(Circuit, CircuitInput, {"name": "Lakeside", "stands": 5})
    change = _changing(CircuitInput, {"weather_table": "rain=1-3 changeable=4-8 sun=9-20"})


class Drivers(NamedView, reads.Drivers):
    __doc__ = reads.Drivers.__doc__
    create = _adding(Driver, NamedInput, {"name": "Eve"})
    change = _changing(NamedInput, {"name": "Ana Voss"})
    absorb = _merging(DriverMergeInput, {"duplicate": "A. Voss"})


class Teams(NamedView, reads.Teams):
    __doc__ = reads.Teams.__doc__
    create = _adding(Team, TeamInput, {"name": "Otter", "colour": "#1f9d62"})
    change = _changing(TeamInput, {"colour": "#2f7de1"})
    absorb = _merging(TeamMergeInput, {"duplicate": "Comets"})
