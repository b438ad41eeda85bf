"""The running order and the grid."""

from typing import ClassVar

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from clubsite.api import nights as reads
from clubsite.api.writes import inputs
from clubsite.api.writes.base import WriteView, write
from clubsite.api.writes.inputs import Input, Known, ReasonInput, Values, Whole
from engine.rules import GridMethod
from league import limits
from qualifying.models import Override
from qualifying.services import grid
from qualifying.services.overrides import move_driver, undo_move
from races.services.desk import close_step
from races.services.results import redo_grid_and_result
from races.steps import Step


class MoveInput(ReasonInput):
    blames: ClassVar = ReasonInput.blames | {"no_such_place": "place"}

    place = Whole(1, limits.DRIVERS)


class GridPlaceInput(Input):
    driver = Known()
    place = Whole(1, limits.DRIVERS, allow_null=True)


class GridRollsInput(Input):
    driver = Known()
    rolls = inputs.d20s(help_text="All of the driver's d20s, those for ties too.")


class GridInput(Input):
    blames: ClassVar = {"place_twice": "places"}

    method = inputs.choice(GridMethod, required=False)
    places = inputs.several(GridPlaceInput, limits.DRIVERS, required=False)
    rolls = inputs.several(GridRollsInput, limits.DRIVERS, required=False)
    roll_the_rest = serializers.BooleanField(default=False)


class OrderView(WriteView):
    order: Override.Order

    @write(MoveInput, {"place": 2, "reason": "Has to leave early."})
    def move(self, values: Values) -> None:
        """Move a driver, with a reason. They keep the place whatever is corrected later."""
        move_driver(**self._subject(), **values)

    @write()
    def undo_move(self, values: Values) -> None:
        """Put a driver back where the rules have them."""
        undo_move(**self._subject())

    def _subject(self) -> Values:
        driver = get_object_or_404(self.league.drivers, public_id=self.kwargs["driver"])
        return {"round_": self.round, "order": self.order, "driver": driver, "actor": self.actor}


class RunningOrder(OrderView, reads.RunningOrder):
    __doc__ = reads.RunningOrder.__doc__
    order = Override.Order.RUNNING


class Grid(OrderView, reads.Grid):
    __doc__ = reads.Grid.__doc__
    order = Override.Order.GRID

    @write(GridInput, {"method": "d20", "roll_the_rest": True})
    def change(self, values: Values) -> None:
        """Decide this round's grid by d20s or by typing it, in place of timed laps."""
        common: Values = {"round_": self.round, "actor": self.actor}
        if "method" in values:
            grid.set_grid_method(method=values["method"], **common)
        if "places" in values:
            grid.type_grid(places={e["driver"]: e["place"] for e in values["places"]}, **common)
        if "rolls" in values or values["roll_the_rest"]:
            rolls = {each["driver"]: each["rolls"] for each in values.get("rolls", ())}
            grid.roll_for_grid(rolls=rolls, roll_the_rest=values["roll_the_rest"], **common)

    @write()
    def set(self, values: Values) -> None:
        """Close qualifying, and with it any pit choice that is still open.

        Drivers with no lap go to the back. Any d20s still owed at the start are rolled then.
        """
        close_step(heat=self.main_heat, step=Step.QUALIFYING, actor=self.actor)

    @write(ReasonInput, {"reason": "A lap was misread."})
    def redo(self, values: Values) -> None:
        """Bring corrections to a grid after the start, and to its result."""
        redo_grid_and_result(heat=self.main_heat, actor=self.actor, **values)
