"""Stores line-ups. Whatever changes one edits timelines here, under the league's lock."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, reduce

from league.models import Driver, Entry, Round, RoundEntry, Season, TeamEntry
from league.queries.line_ups import timelines
from league.timelines import END, Seat, Spell, Timeline
from league.words import Message
from league.words import gettext_noop as _

_COLUMNS = ("driver", "team", "player", "reserve", "temporary", "first_round", "last_round")
_MOST_NAMED = 12


class LineUps:
    """The timelines of a season's drivers, or of some of them, to be edited and then saved."""

    def __init__(self, season: Season, drivers: Collection[Driver] | None = None) -> None:
        self.season = season
        entries = season.entries.all()
        if drivers is not None:
            entries = entries.filter(driver__in=drivers)
        self._entries = {entry.pk: entry for entry in entries}
        self.timelines = timelines(season, self._entries.values())

    def of(self, driver: Driver) -> Timeline:
        return self.timelines.setdefault(driver.pk, Timeline())

    def save(self) -> None:
        """Store one entry for each spell, and each round's line-up. Call it once."""
        spare = dict(self._entries)
        stored = {key: _columns(entry) for key, entry in spare.items()}
        spells = [
            (_entry_for(self.season, driver, line, spell, spare), spell.rounds)
            for driver, line in self.timelines.items()
            for spell in line.spells()
            if spell.seat
        ]
        entries = [entry for entry, _rounds in spells]
        changed = [e for e in entries if e.pk and _columns(e) != stored[e.pk]]
        Entry.objects.filter(pk__in=spare).delete()
        Entry.objects.bulk_update(changed, _COLUMNS)
        Entry.objects.bulk_create(entry for entry in entries if not entry.pk)
        self._save_rounds(spells)
        teams = dict.fromkeys(entry.team_id for entry in entries if entry.team_id)
        TeamEntry.objects.bulk_create(
            (TeamEntry(season=self.season, team_id=team) for team in teams), ignore_conflicts=True
        )

    def describe(self, seats: Mapping[int, Seat | None]) -> Message:
        """Put seats into words, by their drivers' keys: "Bo (Comet), Eve (not entered)"."""
        names = self._names["drivers"]
        described = [
            Message("seat", _("%(driver)s (%(terms)s)"), driver=names[key], terms=self.terms(seat))
            for key, seat in list(seats.items())[:_MOST_NAMED]
        ]
        return joined([*described, "…"] if len(seats) > _MOST_NAMED else described)

    def terms(self, seat: Seat | None) -> Message:
        if seat is None:
            return Message("not_entered", _("not entered"))
        names = self._names
        parts = [names["teams"][seat.team] if seat.team else Message("no_team", _("no team"))]
        if seat.reserve:
            parts.append(Message("reserve", _("reserve")))
        if seat.player:
            player = names["players"][seat.player]
            parts.append(Message("played", _("played by %(name)s"), name=player))
        return joined(parts)

    @cached_property
    def _names(self) -> dict[str, dict[int, str]]:
        league = self.season.league
        return {
            kind: dict(getattr(league, kind).values_list("pk", "name"))
            for kind in ("drivers", "teams", "players")
        }

    def _save_rounds(self, spells: Iterable[tuple[Entry, range]]) -> None:
        rounds = list(self.season.rounds.values_list("pk", "number"))
        wanted = [
            (round_, entry.driver_id, entry.pk)
            for entry, numbers in spells
            for round_, number in rounds
            if number in numbers
        ]
        rows = RoundEntry.objects.filter(round__season=self.season, driver__in=self.timelines)
        stored = {row[1:]: row[0] for row in rows.values_list("pk", "round", "driver", "entry")}
        missing = [row for row in wanted if stored.pop(row, None) is None]
        RoundEntry.objects.filter(pk__in=stored.values()).delete()
        RoundEntry.objects.bulk_create(
            RoundEntry(round_id=round_, driver_id=driver, entry_id=entry)
            for round_, driver, entry in missing
        )


def give_line_up(round_: Round) -> None:
    """Give a round that was added at a free number the entries that were made for it ahead."""
    entries = round_.season.entries.filter(first_round__lte=round_.number)
    seats = entries.exclude(last_round__lt=round_.number).values_list("pk", "driver")
    RoundEntry.objects.bulk_create(
        RoundEntry(round=round_, driver_id=driver, entry_id=entry) for entry, driver in seats
    )


def merge_entries(*, duplicate: Driver, into: Driver) -> None:
    """Give one driver both drivers' rounds. Where both have one, the fuller timeline decides."""

    def entered(line: Timeline) -> int:
        return sum(len(spell.rounds) for spell in line.spells() if spell.seat)

    for season in Season.objects.filter(entries__driver=duplicate).distinct():
        line_ups = LineUps(season, [duplicate, into])
        fuller, other = sorted(map(line_ups.of, (into, duplicate)), key=entered, reverse=True)
        merged = Timeline()
        for number in range(1, END + 1):
            merged.fill([number], fuller[number] or other[number])
        line_ups.timelines = {duplicate.pk: Timeline(), into.pk: merged}
        line_ups.save()


def joined(parts: Iterable[Message | str]) -> Message:
    first, *others = parts
    start = first if isinstance(first, Message) else Message("text", "%(text)s", text=first)
    return reduce(lambda a, b: Message("list", _("%(a)s, %(b)s"), a=a, b=b), others, start)


def _entry_for(
    season: Season, driver: int, line: Timeline, spell: Spell, spare: dict[int, Entry]
) -> Entry:
    """Take the oldest spare entry that held any of a spell's rounds, or make one."""
    assert spell.seat
    held = line.entries(spell.rounds) & spare.keys()
    entry = spare.pop(min(held)) if held else Entry(season=season)
    entry.driver_id, entry.temporary = driver, spell.seat.temporary
    entry.team_id, entry.player_id, entry.reserve = spell.seat.terms
    entry.first_round = spell.rounds.start
    entry.last_round = None if END in spell.rounds else spell.rounds[-1]
    return entry


def _columns(entry: Entry) -> list[object]:
    return [entry.serializable_value(name) for name in _COLUMNS]
