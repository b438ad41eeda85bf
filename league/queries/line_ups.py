"""Who drives for whom in each round."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from django.db.models import QuerySet

from league.models import Entry, Round, RoundEntry, Season
from league.timelines import END, Seat, Timeline


def season_entries(season: Season) -> QuerySet[Entry]:
    return season.entries.select_related("driver", "team", "player")


def line_up(round_: Round) -> list[Entry]:
    """Return a round's entries, one for each driver, in order of entry."""
    entries = in_order_of_entry(season_entries(round_.season))
    in_round = set(round_.line_up.values_list("entry", flat=True))
    return [entry for entry in entries if entry.pk in in_round]


def line_ups(season: Season, numbers: Collection[int]) -> dict[int, list[Entry]]:
    """Return the line-up of each of these rounds, or the one that it will have once it is added."""
    entries = in_order_of_entry(season_entries(season))
    by_key = {entry.pk: entry for entry in entries}
    lines = timelines(season, entries).values()
    return {
        number: [by_key[seat.entry] for line in lines if (seat := line[number]) and seat.entry]
        for number in numbers
    }


def final_line_up(season: Season) -> list[Entry]:
    """Return the entries with which a season ends, whatever old line-up its last race kept."""
    entries = in_order_of_entry(season_entries(season).filter(driver__archived=False))
    by_key = {entry.pk: entry for entry in entries}
    last = season.rounds.values_list("number", flat=True).last() or 1
    seats = (line.usual(last) or _guest(line, last) for line in timelines(season, entries).values())
    return [by_key[seat.entry] for seat in seats if seat and seat.entry]


def timelines(season: Season, entries: Iterable[Entry]) -> dict[int, Timeline]:
    """Return the timeline of each of these entries' drivers, by the driver's key."""
    numbers = dict(season.rounds.values_list("pk", "number"))
    found: dict[int, Timeline] = {}
    seats = {}
    for entry in entries:
        line, seat = found.setdefault(entry.driver_id, Timeline()), seat_of(entry)
        seats[entry.pk] = line, seat
        line.fill(span_of(entry), seat)
    for line in found.values():
        line.fill(numbers.values(), None)
    stored = RoundEntry.objects.filter(round__season=season, driver__in=found)
    for round_, entry_key in stored.values_list("round", "entry"):
        # A reader holds no lock, so either may be newer than what was read above.
        if round_ in numbers and entry_key in seats:
            line, seat = seats[entry_key]
            line.fill([numbers[round_]], seat)
    return found


def in_order_of_entry(entries: Iterable[Entry]) -> list[Entry]:
    """Sort by each driver's oldest entry, since a move is no reason to lose one's place."""
    newest_first = sorted(entries, key=lambda entry: -entry.pk)
    oldest = {entry.driver_id: entry.pk for entry in newest_first}
    return sorted(newest_first, key=lambda entry: (oldest[entry.driver_id], entry.first_round))


def seat_of(entry: Entry) -> Seat:
    return Seat(entry.team_id, entry.player_id, entry.reserve, entry.temporary, entry.pk)


def span_of(entry: Entry) -> range:
    return range(entry.first_round, min(entry.last_round or END, END) + 1)


def _guest(line: Timeline, last: int) -> Seat | None:
    """Return a seat for the last round only, unless its driver had already left the season."""
    seat = line[last]
    has_left = seat and replace(seat, temporary=False) == line.nearest(last - 1)
    return None if has_left and not line[last - 1] else seat
