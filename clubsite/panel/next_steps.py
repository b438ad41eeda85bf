"""What a season needs from its commissioner, most pressing first."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.http import urlencode
from django.utils.translation import gettext as _

from clubsite.panel.pages import round_url, season_url
from league.models import ClubTotal, Heat, ResultVersion, Round, Season
from league.queries.seasons import next_round
from qualifying.models import Session


class Step(NamedTuple):
    label: str
    url: str


def heat_url(heat: Heat, name: str = "result") -> str:
    return f"{round_url(name, heat.round)}?{urlencode({'kind': heat.kind, 'table': heat.table})}"


def next_steps(season: Season) -> list[Step]:
    if season.is_closed:
        return (
            []
            if season.following.exists()
            else [Step(_("Start next season"), season_url("next_season", season))]
        )
    return list(_steps(season)) or [Step(_("Close the season"), season_url("close_season", season))]


def _steps(season: Season) -> Iterator[Step]:
    if not season.entries.exists():
        yield Step(_("Add the players"), season_url("add_players", season))
    if not season.rules:
        yield Step(_("Choose the points"), season_url("scoring", season))
    if (
        not season.rounds.exists()
        and not season.club_totals.filter(use=ClubTotal.Use.OFFICIAL).exists()
    ):
        yield Step(_("Add the rounds"), season_url("add_rounds", season))
    versions = ResultVersion.objects.filter(heat__round__season=season).select_related(
        "heat__round__season"
    )
    drafts = [version.heat for version in versions.filter(state=ResultVersion.State.DRAFT)]
    for heat in drafts:
        yield Step(
            _("Finish the draft of round %(number)s") % {"number": heat.round.number},
            heat_url(heat),
        )
    if (round_ := next_round(season)) and round_ not in [heat.round for heat in drafts]:
        yield from _ways_to_race(round_)
    for version in versions.filter(state=ResultVersion.State.PUBLISHED, provisional=True):
        label = _("Make the result of round %(number)s final") % {
            "number": version.heat.round.number
        }
        yield Step(label, heat_url(version.heat))


def _ways_to_race(round_: Round) -> list[Step]:
    """The race desk comes first for a league that uses it."""
    number = {"number": round_.number}
    if round_.simulated:
        return [Step(_("Simulate round %(number)s") % number, round_url("simulate", round_))]
    ways = [
        Step(_("Enter the result of round %(number)s") % number, round_url("result", round_)),
        Step(_("Race desk for round %(number)s") % number, round_url("desk", round_)),
    ]
    uses_desk = Session.objects.filter(heat__round__season__league=round_.season.league).exists()
    return ways[::-1] if uses_desk else ways


def setting_up(season: Season) -> str:
    """Where a set-up page leads: on to the next step until the first result, and then home."""
    started = ResultVersion.objects.filter(heat__round__season=season).exists()
    return season_url("season", season) if started else next_steps(season)[0].url
