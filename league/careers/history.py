"""All that careers are counted from, held in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from league.snapshots.shapes import LineShape, Number, ResultShape, RoundShape

# A season's place in the league's history, and a round's. Both rise with time.
SeasonKey = int
RoundKey = int


class Role(StrEnum):
    """Who can have a career."""

    DRIVER = "driver"
    TEAM = "team"
    PLAYER = "player"


@dataclass(frozen=True, slots=True)
class Who:
    role: Role
    id: str
    name: str
    colour: str = ""


@dataclass(frozen=True, slots=True)
class SeasonName:
    slug: str
    name: str
    is_closed: bool
    # The names in use then, by id, where they differ from today's.
    names: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)

    def called(self, who: Who) -> Who:
        return Who(who.role, who.id, self.names.get(who.id, who.name), who.colour)


@dataclass(frozen=True, slots=True)
class Occasion:
    """A round that has a result."""

    season: SeasonName
    id: str
    number: int
    circuit: str | None
    simulated: bool


class Outing(NamedTuple):
    """One car in one heat, after rulings, as it counts for one driver, team or player."""

    who: str
    season: SeasonKey
    round: RoundKey
    table: str
    in_race: bool
    # False where the season's table leaves the round out.
    scored: bool
    simulated: bool
    team: str
    # Infinite for a car that was not classified, and for one with no known place on the grid.
    place: float
    grid: float
    status: str
    pole: bool
    fastest_lap: bool


class Award(NamedTuple):
    """A share of a season's table: a round's points, or whatever no round accounts for."""

    who: str
    season: SeasonKey
    simulated: bool
    points: float
    title: bool = False
    # A player's, for a team of theirs.
    team_title: bool = False


@dataclass(frozen=True, slots=True)
class Seat:
    """An entry, under that season's names."""

    driver: Who
    team: Who | None
    player: Who | None
    first_round: int
    last_round: int | None
    reserve: bool


@dataclass(frozen=True, slots=True)
class Standing:
    who: Who
    position: int | None
    points: Number


@dataclass
class Campaign:
    """One season of a career, as its standings show it."""

    season: SeasonName
    # None for a player, and for whoever was entered but is not in the table.
    line: LineShape | None = None
    rounds: Sequence[tuple[RoundShape, ResultShape]] = ()
    entries: list[Seat] = field(default_factory=list)
    # A player's drivers and teams.
    standings: list[Standing] = field(default_factory=list)

    @property
    def players(self) -> list[Who]:
        return list(dict.fromkeys(seat.player for seat in self.entries if seat.player))


@dataclass
class History:
    # By id. That of a driver or team that was merged leads to the one that was kept.
    names: Mapping[str, Who]
    seasons: dict[SeasonKey, SeasonName] = field(default_factory=dict)
    rounds: dict[RoundKey, Occasion] = field(default_factory=dict)
    campaigns: dict[str, dict[SeasonKey, Campaign]] = field(default_factory=dict)

    def campaign(self, who: Who, season: SeasonKey) -> Campaign:
        own = self.campaigns.setdefault(who.id, {})
        if season not in own:
            own[season] = Campaign(self.seasons[season])
        return own[season]
