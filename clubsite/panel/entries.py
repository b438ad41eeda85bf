"""Players, drivers and teams in a season."""

from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.panel.fields import ReadField, Suggesting, choose_from, lines, name_field, round_field
from clubsite.panel.next_steps import setting_up
from clubsite.panel.pages import Page, season_url
from clubsite.panel.tasks import Task
from league import limits
from league.models import Entry, Player, Team, TeamEntry
from league.queries.seasons import next_round
from league.services import entries
from league.sheets.lists import read_signups

SIGNUP_HELP = _(
    "One line a player: player, team, driver, driver. Or just a name, for someone who drives as "
    "themselves."
)
SIGNUP_EXAMPLE = _("Ana, Comet, Rita Volt, Max Sable\nBo, Heron, Ivo Reed, Lou Marsh\nCleo")


def _coming_round(page: Page) -> int:
    """New entries start with the next round, once the season is under way."""
    round_ = next_round(page.season)
    raced = round_ and page.season.rounds.filter(
        number__lt=round_.number, heats__versions__isnull=False
    )
    return round_.number if round_ and raced else 1


class PlayersForm(forms.Form):
    signups = ReadField(
        read_signups, label=_("Players"), widget=lines(9, SIGNUP_EXAMPLE), help_text=SIGNUP_HELP
    )


class AddPlayers(Task):
    title = button = _("Add the players")
    form_class = PlayersForm
    done = _("The players are entered.")

    def perform(self, values: dict[str, Any]) -> None:
        asked = self.request.GET.get("round", "")
        entries.sign_up(
            season=self.season,
            signups=values["signups"],
            first_round=int(asked)
            if asked in map(str, range(1, limits.ROUNDS))
            else _coming_round(self),
            answers=self.answers,
            actor=self.actor,
        )

    def next_url(self) -> str:
        return self.came_from or setting_up(self.season)


class EntryForm(forms.Form):
    name = name_field(_("Driver"), help_text=_("A driver of this league, or a new name."))
    team = forms.ModelChoiceField(
        Team.objects.none(), label=_("Team"), required=False, empty_label=_("No team")
    )
    player = forms.ModelChoiceField(
        Player.objects.none(),
        label=_("Played by"),
        required=False,
        empty_label=_("The team's owner"),
    )
    first_round = round_field(_("From round"))
    last_round = round_field(
        _("To round"), required=False, help_text=_("Leave it empty for the rest of the season.")
    )
    reserve = forms.BooleanField(
        label=_("A reserve"), required=False, help_text=_("A reserve scores for the team only.")
    )


class OneEntry(Task):
    @cached_property
    def entry(self) -> Entry | None:
        if "entry" not in self.kwargs:
            return None
        return get_object_or_404(self.season.entries, public_id=self.kwargs["entry"])


class EnterDriver(OneEntry):
    title = _("Enter a driver")
    intro = _(
        "To move a driver, enter them for the new team from the round of the move. Published "
        "results keep their teams."
    )
    form_class = EntryForm

    def initial(self) -> dict[str, Any]:
        if entry := self.entry:
            others = {
                name: getattr(entry, name) for name in EntryForm.base_fields if name != "name"
            }
            return {"name": entry.driver.name, **others}
        return {"first_round": self.request.GET.get("round") or _coming_round(self)}

    def prepare(self, form: forms.Form) -> None:
        league, entry = self.league, self.entry or Entry()
        form.fields["name"].widget = Suggesting(
            league.drivers.filter(archived=False).values_list("name", flat=True)
        )
        choose_from(form, "team", league.teams.filter(Q(archived=False) | Q(pk=entry.team_id)))
        choose_from(
            form, "player", league.players.filter(Q(archived=False) | Q(pk=entry.player_id))
        )

    def context(self) -> dict[str, Any]:
        if not self.entry:
            return {}
        remove = season_url("remove_entry", self.season, self.entry.public_id)
        return {
            "title": self.entry.driver.name,
            "actions": [(gettext("Remove this entry"), remove)],
        }

    def perform(self, values: dict[str, Any]) -> None:
        entries.enter_driver(
            season=self.season,
            replaces=self.entry,
            answers=self.answers,
            actor=self.actor,
            **values,
        )

    def back_url(self) -> str:
        """The result sheet sends people here for a stand-in, and wants them back."""
        return self.came_from or super().back_url()


class RemoveEntry(OneEntry):
    title = button = _("Remove this entry")
    intro = _("The driver is no longer offered on this season's result sheets. Their results stay.")

    def context(self) -> dict[str, Any]:
        return {"entry": self.entry}

    def perform(self, values: dict[str, Any]) -> None:
        if self.entry:
            entries.remove_entry(entry=self.entry, actor=self.actor)


class OwnerForm(forms.Form):
    owner = name_field(
        _("Owner"), required=False, help_text=_("A player of this league, or a new name.")
    )
    keeps_rank = forms.BooleanField(
        label=_("The team keeps last season's rank"),
        required=False,
        help_text=_("Untick this to treat it as a new team."),
    )


class SetOwner(Task):
    form_class = OwnerForm

    @cached_property
    def entered(self) -> TeamEntry:
        return get_object_or_404(self.season.team_entries, team__public_id=self.kwargs["team"])

    def context(self) -> dict[str, Any]:
        return {"title": self.entered.team.name}

    def initial(self) -> dict[str, Any]:
        return {"owner": str(self.entered.owner or ""), "keeps_rank": self.entered.keeps_rank}

    def prepare(self, form: forms.Form) -> None:
        form.fields["owner"].widget = Suggesting(self.league.players.values_list("name", flat=True))

    def perform(self, values: dict[str, Any]) -> None:
        entries.set_owner(season=self.season, team=self.entered.team, actor=self.actor, **values)
