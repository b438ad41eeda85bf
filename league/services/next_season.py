"""Starts a season from the one before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from league.actors import Actor
from league.models import Driver, Entry, Season, Team
from league.queries.seasons import line_up, season_entries
from league.scoring.rules import Rules
from league.services.changes import check_same_league, lock_season
from league.services.entries import finish_entries, place, set_owner, sign_up
from league.services.rounds import add_round, last_number
from league.services.seasons import create_season, set_scoring
from league.sheets.lists import Signup
from league.words import Refusal
from league.words import gettext_noop as _


@dataclass(frozen=True, slots=True)
class Ownership:
    owner: str
    keeps_rank: bool = True


def final_line_up(season: Season) -> list[Entry]:
    return line_up(
        season_entries(season).filter(driver__archived=False), max(last_number(season), 1)
    )


@transaction.atomic
def start_next_season(
    *,
    previous: Season,
    name: str,
    teams: Mapping[Team, Ownership],
    seats: Mapping[Driver, Team | None],
    actor: Actor,
    newcomers: Sequence[Signup] = (),
    same_circuits: bool = False,
    answers: Mapping[str, str] | None = None,
) -> Season:
    """`teams` and `seats` say who stays, and where. Whoever is in neither has left."""
    lock_season(previous, closed_too=True)
    check_same_league(previous.league, *seats, *teams)
    if following := previous.following.first():
        template = _("%(following)s already follows this season.")
        raise Refusal("already_followed", template, following=following.name)
    season = create_season(league=previous.league, name=name, previous=previous, actor=actor)
    old = previous.scoring
    scoring = replace(
        old,
        drivers=_general(old.drivers),
        teams=old.teams and _general(old.teams),
        as_of_round=None,
    )
    set_scoring(season=season, scoring=scoring, actor=actor)
    for team, ownership in teams.items():
        set_owner(
            season=season,
            team=team,
            owner=ownership.owner,
            keeps_rank=ownership.keeps_rank,
            actor=actor,
        )
    before = {entry.driver: entry for entry in final_line_up(previous)}
    for driver, seat in seats.items():
        if seat and seat not in teams:
            template = _("%(driver)s cannot drive for %(team)s, which is leaving.")
            raise Refusal("team_left", template, driver=driver.name, team=seat.name)
        was = before.get(driver, Entry())
        place(
            Entry(season=season, driver=driver, team=seat, player=was.player, reserve=was.reserve)
        )
    if newcomers:
        sign_up(season=season, signups=newcomers, answers=answers, actor=actor)
    finish_entries(season, actor, [driver.name for driver in seats])
    for round_ in previous.rounds.all() if same_circuits else ():
        add_round(
            season=season, name=round_.name, circuit=round_.circuit, laps=round_.laps, actor=actor
        )
    return season


def _general(rules: Rules) -> Rules:
    """Half points or a friendly were about that year's rounds."""
    return replace(rules, multipliers={}, skip_rounds=frozenset())
