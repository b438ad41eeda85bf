"""The choices for a race that belongs to no season."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubsite.ui.board_choice import boards_for_league
from clubsite.ui.fields import choose_from, count_field
from engine.rules import PROUT, GridMethod, RuleSet
from league import limits
from league.models import League
from league.queries.seasons import season_being_raced
from qualifying.queries.history import format_of
from races.models import Race


def bot_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Level of the bots"), choices=Race.Bot.choices, initial=Race.Bot.CLUB.value
    )


def league_rules(league: League) -> RuleSet:
    """Return the rules of the season being raced, or else the default ones."""
    season = season_being_raced(league)
    return format_of(season).rule_set if season else PROUT


class PracticeForm(forms.Form):
    board = forms.ChoiceField(label=_("Circuit"))
    # The board has the last word on how many fit.
    bots = count_field(_("Bots"), required=True, initial=5)
    bot = bot_field()
    laps = count_field(_("Laps"), 1, limits.LAPS, required=True, initial=1)
    qualifying = forms.BooleanField(
        label=_("With a qualifying lap"),
        required=False,
        help_text=_("If not, a d20 sets the grid."),
    )

    def offer_boards(self, league: League) -> None:
        self.boards = boards_for_league(league)
        choose_from(self, "board", self.boards.labels)

    def arguments(self, rules: RuleSet) -> dict[str, Any]:
        """Return the keyword arguments for the service that opens the race."""
        values = self.cleaned_data
        grid = GridMethod.TIMED_LAP if values["qualifying"] else GridMethod.D20
        return {
            "board": self.boards.board(values["board"]),
            "bots": values["bots"],
            "bot": values["bot"],
            "rules": replace(rules, laps=values["laps"], grid=grid),
        }


def practice_form(league: League, posted: Any = None) -> PracticeForm:
    form = PracticeForm(posted, label_suffix="")
    form.offer_boards(league)
    return form
