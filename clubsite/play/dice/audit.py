"""Every roll of a race that is over, worked out again and set under a heading."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.racing.events import Rolled
from engine.records.fairness import RACE, CheckedRoll, FairDice, hash_of, read_fair_dice, recompute
from engine.records.record import Record
from races.web.models import WebRace
from races.web.names import driver_name, named_record

# A race has thousands of rolls, and a phone shows this many under one heading.
ROLLS_A_GROUP = 100
_PURPOSES = {
    "start": _("The start"),
    "debris": _("Debris"),
    "collision": _("Collision"),
    "engine": _("Engine"),
    "weather": _("Weather"),
    "pit": _("Pit stop"),
}


class AuditedRoll(NamedTuple):
    roll: CheckedRoll
    # Only among the race's own rolls.
    driver: str = ""
    purpose: str = ""

    @property
    def agrees(self) -> bool:
        return self.roll.recorded == self.roll.recomputed


@dataclass(frozen=True, slots=True)
class Group:
    title: str
    stream: str
    lines: Sequence[AuditedRoll]

    @property
    def wrong(self) -> int:
        return sum(not line.agrees for line in self.lines)


@dataclass(frozen=True, slots=True)
class Audit:
    fair: FairDice
    # These two are against what the page showed while the race was on.
    hash_matches: bool
    words_match: bool
    groups: Sequence[Group]

    @property
    def rolls(self) -> int:
        return sum(len(group.lines) for group in self.groups)

    @property
    def wrong(self) -> int:
        return sum(group.wrong for group in self.groups)

    @property
    def passes(self) -> bool:
        return self.hash_matches and self.words_match and not self.wrong


def audit(web: WebRace) -> Audit:
    """Check every roll of a race that is over. Raise `RecordError` if it cannot be read."""
    fair = read_fair_dice(web.race.fair_dice)
    # A call-off may come before there is a grid.
    record = named_record(web.race) if web.race.setup else None
    streams: dict[str, list[CheckedRoll]] = defaultdict(list)
    for roll in recompute(fair, record.events if record else ()):
        streams[roll.stream].append(roll)
    in_race = streams.pop(RACE, [])
    titles = dict(_titles(web))
    groups = [
        Group(titles.get(stream, stream), stream, list(map(AuditedRoll, streams[stream])))
        for stream in titles | streams
        if stream in streams
    ]
    return Audit(
        fair,
        hash_matches=hash_of(fair.secret) == fair.hash == web.hash,
        words_match=list(fair.words) == web.words,
        groups=[*groups, *(_race_groups(record, in_race) if record else ())],
    )


def _titles(web: WebRace) -> Iterator[tuple[str, str]]:
    """Yield each stream that the race may have had, with its title, in the order that they come."""
    seats = {seat.pk: seat for seat in web.seats.select_related("driver", "player")}
    yield "weather:qualifying", gettext("Weather for qualifying")
    for run in web.runs.only("web", "number", "seat"):
        name = driver_name(web.race, seats[run.seat_id])
        yield run.stream, gettext("Qualifying lap: %(name)s") % {"name": name}
    for seat in seats.values():
        name = driver_name(web.race, seat)
        yield f"grid:{seat.label}", gettext("Grid: %(name)s") % {"name": name}
    yield "weather:race", gettext("Weather for the race")


def _race_groups(record: Record, rolls: Sequence[CheckedRoll]) -> Iterator[Group]:
    events = [event for event in record.events if isinstance(event, Rolled)]
    lines = [
        AuditedRoll(
            roll, record.setup.entrants[event.car].name, str(_PURPOSES.get(event.purpose, ""))
        )
        for roll, event in zip(rolls, events, strict=True)
    ]
    for start in range(0, len(lines), ROLLS_A_GROUP):
        some = lines[start : start + ROLLS_A_GROUP]
        span = {"first": start + 1, "last": start + len(some)}
        yield Group(gettext("Race: rolls %(first)s to %(last)s") % span, RACE, some)
