"""Erasing a player, after seeing what goes and what stays."""

from functools import cached_property
from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubsite.erasure.mentions import mentions
from clubsite.erasure.plan import Erasure, namesakes
from clubsite.erasure.service import erase_player
from clubsite.panel.tasks import Task
from league.models import Competitor, Driver, Player
from league.names import name_key


class ErasePlayer(Task):
    template = "panel/accounts/erase.html"
    title = button = _("Erase the player")
    done = _("The player is erased. Positions and points are as they were.")

    @cached_property
    def player(self) -> Player:
        return get_object_or_404(self.league.players, public_id=self.kwargs["player"])

    @cached_property
    def namesakes(self) -> dict[str, Competitor]:
        return {f"rename_{each.public_id}": each for each in namesakes(self.player)}

    def prepare(self, form: forms.Form) -> None:
        for field, each in self.namesakes.items():
            label = _("Rename the team %(name)s too")
            if isinstance(each, Driver):
                label = _("Rename the driver %(name)s too")
            form.fields[field] = forms.BooleanField(
                label=label % {"name": each.name},
                required=False,
                initial=name_key(each.name) == name_key(self.player.name),
                help_text=_("It has, or once had, the player's name. Otherwise that stays public."),
            )
        form.fields["sure"] = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def perform(self, values: dict[str, Any]) -> None:
        chosen = [each for field, each in self.namesakes.items() if values[field]]
        erase_player(player=self.player, renaming=chosen, actor=self.actor)

    def back_url(self) -> str:
        return reverse("admin:league_player_changelist")

    def context(self) -> dict[str, Any]:
        erasure = Erasure(self.player, list(self.namesakes.values()))
        return {"player": self.player, "erasure": erasure, "mentions": mentions(erasure)}
