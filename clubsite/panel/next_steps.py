"""What a season needs from its commissioner, most pressing first."""

from collections.abc import Collection, Iterator
from string import ascii_uppercase
from typing import NamedTuple

from django.db.models import Q
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from clubsite.panel.base import round_url, season_url
from clubsite.panel.web_races.base import steward_url
from league.models import ClubTotal, Heat, ResultVersion, Round, Season
from league.names import name_key
from league.progress import SeasonProgress
from league.queries.progress import season_progress
from league.queries.seasons import season_after
from league.scoring.rows import Kind
from qualifying.models import Session
from races.web.models import UNDER_WAY, Stage, WebRace
from races.web.queries import web_races


class NextStep(NamedTuple):
    label: str
    url: str


def heat_url(heat: Heat, name: str = "result") -> str:
    return f"{round_url(name, heat.round)}?{urlencode({'kind': heat.kind, 'table': heat.table})}"


def next_steps(season: Season) -> list[NextStep]:
    if not season.is_closed:
        close = NextStep(_("Close the season"), season_url("close_season", season))
        return list(_steps(season)) or [close]
    start = NextStep(_("Start next season"), season_url("next_season", season))
    return [] if season_after(season) else [start]


def _steps(season: Season) -> Iterator[NextStep]:
    on_the_web = _on_the_web(season)
    for round_, web in on_the_web.items():
        yield NextStep(_("Steward round %(number)s") % {"number": round_.number}, steward_url(web))
    if not season.entries.exists():
        yield NextStep(_("Add the players"), season_url("add_players", season))
    if not season.rules:
        yield NextStep(_("Choose the points"), season_url("scoring", season))
    official = season.club_totals.filter(use=ClubTotal.Use.OFFICIAL)
    if not (season.rounds.exists() or official.exists()):
        yield NextStep(_("Add the rounds"), season_url("add_rounds", season))
    versions = ResultVersion.objects.filter(heat__round__season=season)
    versions = versions.select_related("heat__round__season")
    drafts = [version.heat for version in versions.filter(state=ResultVersion.State.DRAFT)]
    for heat in drafts:
        label = _("Finish the draft of round %(number)s") % {"number": heat.round.number}
        yield NextStep(label, heat_url(heat))
    progress = season_progress(season)
    coming = season.rounds.filter(number=progress.next).first() if progress.next else None
    if coming and coming not in [*on_the_web, *(heat.round for heat in drafts)]:
        yield from _rest_of(coming, progress)
    for version in versions.filter(state=ResultVersion.State.PUBLISHED, provisional=True):
        label = _("Make the result of round %(number)s final")
        yield NextStep(label % {"number": version.heat.round.number}, heat_url(version.heat))


def _on_the_web(season: Season) -> dict[Round, WebRace]:
    """Return the races under way, and those whose result has yet to reach a round with none."""
    pending = Q(race__stage=Stage.DONE, is_published=False, race__heat__versions=None)
    races = web_races().filter(Q(race__stage__in=UNDER_WAY) | pending, race__round__season=season)
    races = races.exclude(race__stage=Stage.DONE, race__round__status=Round.Status.CANCELLED)
    return {web.race.round: web for web in races.order_by("pk") if web.race.round}


def _rest_of(round_: Round, progress: SeasonProgress) -> list[NextStep]:
    """Return a round's steps. A half-run one may need its race, another table, or completing."""
    if not any(each.number == round_.number for each in progress.raced):
        return _ways_to_race(round_)
    number = {"number": round_.number}
    over = NextStep(
        _("No more results in round %(number)s") % number, round_url("complete_round", round_)
    )
    tables = {table for kind, table in progress.awaited[round_.number] if kind is Kind.RACE}
    if "" in tables:
        return [*_ways_to_race(round_), over]
    url = heat_url(Heat(round=round_, table=_label(round_, tables)))
    return [NextStep(_("Enter the next table of round %(number)s") % number, url), over]


def _label(round_: Round, awaited: Collection[str]) -> str:
    """Return an awaited table's label as the season spells it, or the round's first free one."""
    known = Heat.objects.filter(round__season=round_.season).values_list("table", flat=True)
    if spelt := [label for label in known if name_key(label) in awaited]:
        return min(spelt)
    used = {name_key(label) for label in round_.heats.values_list("table", flat=True)}
    series = "123456789" if any(map(str.isdecimal, used)) else ascii_uppercase
    # The main table stands for the first of the series.
    return next((each for each in series["" in used :] if name_key(each) not in used), "")


def _ways_to_race(round_: Round) -> list[NextStep]:
    """Return the ways to race a round, with the web or the desk first if the league uses it."""
    number = {"number": round_.number}
    if round_.simulated:
        return [NextStep(_("Simulate round %(number)s") % number, round_url("simulate", round_))]
    ways = [
        NextStep(_("Enter the result of round %(number)s") % number, round_url("result", round_)),
        NextStep(_("Race desk for round %(number)s") % number, round_url("desk", round_)),
    ]
    league = round_.season.league
    if Session.objects.filter(heat__round__season__league=league).exists():
        ways.reverse()
    if not league.races_on_web:
        return ways
    web = NextStep(_("Race round %(number)s on the web") % number, round_url("race_on_web", round_))
    uses_web = web_races().filter(race__league=league, purpose=WebRace.Purpose.ROUND).exists()
    return [web, *ways] if uses_web else [*ways, web]


def next_setup_url(season: Season) -> str:
    """Return where a set-up page leads: the next step until the first result, then the season."""
    started = ResultVersion.objects.filter(heat__round__season=season).exists()
    return season_url("season", season) if started else next_steps(season)[0].url
