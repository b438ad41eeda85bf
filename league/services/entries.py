"""Who takes part in a season, for whom, and from which round."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from league import limits
from league.actors import Actor
from league.models import Change, Driver, Entry, Player, Season, Team, TeamEntry
from league.names import name_key
from league.queries.register import Register
from league.scoring.rows import Side
from league.services.changes import check_same_league, lock_season, record
from league.services.naming import admit, listed, players_named
from league.sheets.lists import Signup
from league.sheets.sheet import too_many_drivers
from league.words import Refusal
from league.words import gettext_noop as _


@transaction.atomic
def sign_up(
    *,
    season: Season,
    signups: Sequence[Signup],
    actor: Actor,
    first_round: int = 1,
    answers: Mapping[str, str] | None = None,
) -> None:
    """Enter players with their teams and drivers, creating whichever are new."""
    lock_season(season)
    drivers = [name for signup in signups for name in signup.cars]
    if len(drivers) > limits.DRIVERS:
        raise too_many_drivers()
    register = Register(season.league)
    groups = {Side.DRIVER: [drivers], Side.TEAM: [[s.team for s in signups if s.team]]}
    admit(register=register, groups=groups, answers=answers or {}, actor=actor)
    players = players_named(season.league, (signup.player for signup in signups))
    for signup in signups:
        player = players[name_key(signup.player)]
        team = register.teams[signup.team] if signup.team else None
        # A team that several players share has no owner: each plays their own driver.
        owns = bool(team and signup.drivers) and all(
            name_key(other.player) == name_key(signup.player)
            for other in signups
            if other.team and register.teams[other.team] == team
        )
        if team and owns:
            TeamEntry.objects.update_or_create(season=season, team=team, defaults={"owner": player})
        for name in signup.cars:
            driver = register.drivers[name]
            place(
                Entry(
                    season=season,
                    driver=driver,
                    team=team,
                    player=None if owns else player,
                    first_round=first_round,
                )
            )
    finish_entries(season, actor, drivers)


@transaction.atomic
def enter_driver(
    *,
    season: Season,
    name: str,
    team: Team | None,
    actor: Actor,
    player: Player | None = None,
    first_round: int = 1,
    last_round: int | None = None,
    reserve: bool = False,
    replaces: Entry | None = None,
    answers: Mapping[str, str] | None = None,
) -> Entry:
    """Enter a driver or a reserve, or move one to another team. Past results keep their teams."""
    lock_season(season)
    check_same_league(season.league, team, player)
    if last_round is not None and last_round < first_round:
        raise Refusal("entry_backwards", _("the last round comes before the first."))
    register = Register(season.league)
    admit(register=register, groups={Side.DRIVER: [[name]]}, answers=answers or {}, actor=actor)
    entry = Entry(
        season=season,
        driver=register.drivers[name],
        team=team,
        player=player,
        first_round=first_round,
        last_round=last_round,
        reserve=reserve,
    )
    if replaces and season.entries.filter(pk=replaces.pk).exists():
        entry.pk, entry.public_id = replaces.pk, replaces.public_id
    place(entry)
    finish_entries(season, actor, [entry.driver.name])
    return entry


@transaction.atomic
def remove_entry(*, entry: Entry, actor: Actor) -> None:
    lock_season(entry.season)
    entry.delete()
    finish_entries(entry.season, actor, [entry.driver.name])


@transaction.atomic
def set_owner(*, season: Season, team: Team, owner: str, keeps_rank: bool, actor: Actor) -> None:
    lock_season(season)
    check_same_league(season.league, team)
    player = players_named(season.league, [owner]).get(name_key(owner))
    values = {"owner": player, "keeps_rank": keeps_rank}
    TeamEntry.objects.update_or_create(season=season, team=team, defaults=values)
    record(season, actor, Change.Code.ENTRIES_CHANGED, names=team.name)


def place(entry: Entry) -> None:
    """Save an entry. If open-ended it ends the driver's earlier one, and if not it interrupts."""
    others = entry.season.entries.filter(driver=entry.driver).exclude(pk=entry.pk)
    for other in others:
        if (other.first_round, other.last_round) == (
            entry.first_round,
            entry.last_round,
        ) and not entry.pk:
            entry.pk, entry.public_id = other.pk, other.public_id
        elif entry.last_round is None and other.last_round is None:
            _end_earlier(entry, other)
    entry.save()
    if entry.team:
        TeamEntry.objects.get_or_create(season=entry.season, team=entry.team)
    Driver.objects.filter(pk=entry.driver_id, archived=True).update(archived=False)


def _end_earlier(entry: Entry, other: Entry) -> None:
    if other.first_round == entry.first_round:
        other.delete()
    elif other.first_round < entry.first_round:
        other.last_round = entry.first_round - 1
        other.save(update_fields=["last_round"])
    else:
        entry.last_round = other.first_round - 1


def finish_entries(season: Season, actor: Actor, names: Sequence[str]) -> None:
    if season.entries.values("driver").order_by().distinct().count() > limits.DRIVERS:
        raise too_many_drivers()
    season.team_entries.exclude(team__in=season.entries.exclude(team=None).values("team")).delete()
    record(season, actor, Change.Code.ENTRIES_CHANGED, names=listed(names))
