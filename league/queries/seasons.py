"""A league's seasons, calendars and line-ups."""

import re
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from league.models import Entry, League, ResultVersion, Round, Season


def newest_first(seasons: Iterable[Season]) -> list[Season]:
    """By the year in the name, since old history is often imported last, and then by creation."""
    in_order = sorted(seasons, key=lambda season: season.pk)
    years, latest = {}, 0
    for season in in_order:
        found = re.search(r"(?<!\d)(19|20)\d\d(?!\d)", season.name)
        years[season.pk] = int(found[0]) if found else latest
        latest = max(latest, years[season.pk])
    return sorted(in_order, key=lambda season: (years[season.pk], season.pk), reverse=True)


def league_seasons(league: League) -> list[Season]:
    return newest_first(league.seasons.defer("rules", "frozen_names"))


def calendar(season: Season) -> QuerySet[Round]:
    """The rounds, each with `has_result`, `has_draft` and `is_provisional`."""
    versions = ResultVersion.objects.filter(heat__round=OuterRef("pk"))
    published = versions.filter(state=ResultVersion.State.PUBLISHED)
    return season.rounds.select_related("circuit").annotate(
        has_result=Exists(published),
        has_draft=Exists(versions.filter(state=ResultVersion.State.DRAFT)),
        is_provisional=Exists(published.filter(provisional=True)),
    )


def next_round(season: Season) -> Round | None:
    """The round to be raced next. A postponed one waits for a date, or for the others to end."""
    waiting = [
        round_
        for round_ in calendar(season).filter(has_result=False)  # type: ignore[misc]
        if not round_.is_cancelled
    ]
    dated = [round_ for round_ in waiting if round_.date]
    on_time = [round_ for round_ in waiting if round_.status == Round.Status.SCHEDULED]
    if dated and (not on_time or on_time[0].date):
        return min(dated, key=lambda round_: round_.date or 0)
    return next(iter(on_time or waiting), None)


def season_entries(season: Season) -> QuerySet[Entry]:
    return season.entries.select_related("driver", "team", "player")


def line_up(entries: Iterable[Entry], number: int) -> list[Entry]:
    """Each driver's entry for a round, in order of entry. Of two, the one that starts later."""
    chosen: dict[int, Entry] = {}
    for entry in entries:
        other = chosen.get(entry.driver_id)
        if entry.covers(number) and (other is None or other.first_round <= entry.first_round):
            chosen[entry.driver_id] = entry
    return list(chosen.values())
