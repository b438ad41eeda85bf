"""Which season and round a table shows, when its address names neither."""

from collections.abc import Sequence

from league.models import League, Round, Season
from league.queries.seasons import calendar, newest_first, next_round
from league.queries.standings import standings


def seasons_in_play(league: League) -> list[Season]:
    """The newest season that has standings, and then those that are set up to follow it."""
    seasons = []
    for season in newest_first(league.seasons.all()):
        seasons.append(season)
        if standings(season)["drivers"]:
            return seasons[::-1]
    return seasons[::-1]


def coming_round(seasons: Sequence[Season]) -> Round | None:
    rounds = (next_round(season) for season in seasons if not season.is_closed)
    return next(filter(None, rounds), None)


def last_round(season: Season) -> Round | None:
    """The latest with a result. A postponed round keeps its number, so dates decide if they can."""
    raced = calendar(season).filter(has_result=True)  # type: ignore[misc]
    rounds = [round_ for round_ in raced if not round_.is_cancelled]
    if all(round_.date for round_ in rounds):
        rounds.sort(key=lambda round_: round_.date or 0)
    return rounds[-1] if rounds else None
