"""The writes that players, drivers, teams and circuits share."""

from typing import Any, ClassVar

from rest_framework import serializers

from clubsite.api import inputs
from clubsite.api.inputs import Input, Values
from clubsite.api.writing import WriteViewSet, write
from league.services import people


class NamedInput(Input):
    error_fields: ClassVar[dict[str, str]] = dict.fromkeys(("name_empty", "name_taken"), "name")

    name = inputs.name()
    archived = serializers.BooleanField(required=False)


def create_action(model: Any, takes: type[Input], example: Values) -> Any:
    def create(view: WriteViewSet, values: Values) -> str:
        """Add one to the league. Entering it in a season is a separate step."""
        added = people.add(model=model, league=view.league, actor=view.actor, **values)
        return str(added.public_id)

    return write(takes, example, status=201)(create)


def change_action(takes: type[Input], example: Values) -> Any:
    def change(view: WriteViewSet, values: Values) -> None:
        """Rename, change or archive it. Closed seasons keep the name that they had."""
        people.update(named=view.get_object(), actor=view.actor, **values)

    name = takes.__name__.replace("Input", "ChangeInput")
    return write(inputs.partial_input(takes, name), example)(change)


class NamedViewSet(WriteViewSet):
    @write(status=204)
    def remove(self, values: Values) -> None:
        """Delete it, unless it is part of a season's record."""
        people.delete(named=self.get_object(), actor=self.actor)
