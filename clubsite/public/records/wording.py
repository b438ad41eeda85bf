"""What each figure and each role is called."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from league.careers.history import Role

FIGURES = {
    "titles": _("Titles"),
    "team_titles": _("Teams' titles"),
    "wins": _("Wins"),
    "podiums": _("Podiums"),
    "poles": _("Poles"),
    "fastest_laps": _("Fastest laps"),
    "points": _("Points"),
    "starts": pgettext_lazy("races started", "Starts"),
    "retirements": _("Retirements"),
    "sprint_wins": _("Sprint wins"),
    "wins_in_a_season": _("Wins in a season"),
    "win_from_grid": _("Lowest grid place of a win"),
    "wins_in_a_row": _("Wins in a row"),
    "podiums_in_a_row": _("Podiums in a row"),
    "poles_in_a_row": _("Poles in a row"),
    "finishes_in_a_row": _("Finishes in a row"),
}
ONE = {Role.DRIVER: _("Driver"), Role.TEAM: _("Team"), Role.PLAYER: _("Player")}
MANY = {Role.DRIVER: _("Drivers"), Role.TEAM: _("Teams"), Role.PLAYER: _("Players")}
