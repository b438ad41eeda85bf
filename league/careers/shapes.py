"""What has been counted. These hold no words, so one copy serves every language."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.careers.history import Campaign, Occasion, Role, SeasonName, Who
from league.snapshots.shapes import Number

TOTALS = ("titles", "wins", "podiums", "poles", "fastest_laps", "points", "starts", "retirements")
# Every field of a `Tally`, in the order in which tables show them.
FIGURES = ("titles", "team_titles", *TOTALS[1:], "sprint_wins")
STREAKS = ("wins_in_a_row", "podiums_in_a_row", "poles_in_a_row", "finishes_in_a_row")
RECORDS = (*TOTALS, "wins_in_a_season", "win_from_grid", *STREAKS)


@dataclass(frozen=True, kw_only=True)
class Tally:
    titles: int = 0
    team_titles: int = 0
    starts: int = 0
    wins: int = 0
    podiums: int = 0
    poles: int = 0
    fastest_laps: int = 0
    retirements: int = 0
    sprint_wins: int = 0
    points: Number = 0


@dataclass(frozen=True)
class Ranked(Tally):
    position: int
    who: Who


@dataclass(frozen=True)
class Mark:
    """Someone's best at one of `RECORDS`, and when, if it was set at a time."""

    record: str
    who: Who
    figure: Number
    season: SeasonName | None = None
    first: Occasion | None = None
    last: Occasion | None = None


@dataclass(frozen=True)
class Duel:
    """The races that two started at one table, as the first of them sees it."""

    who: Who
    rival: Who
    races: int
    ahead: int
    behind: int
    grid_ahead: int
    grid_behind: int

    @property
    def level(self) -> int:
        return self.races - self.ahead - self.behind


@dataclass(frozen=True)
class Meeting:
    round: Occasion
    place: int | None
    rival_place: int | None

    @property
    def is_ahead(self) -> bool:
        return (self.place or math.inf) < (self.rival_place or math.inf)

    @property
    def is_behind(self) -> bool:
        return (self.place or math.inf) > (self.rival_place or math.inf)


@dataclass(frozen=True)
class HeadToHead:
    duel: Duel
    tallies: tuple[Tally, Tally]
    # The latest first.
    meetings: Sequence[Meeting]
    has_simulated: bool


class Spell(NamedTuple):
    campaign: Campaign
    tally: Tally


@dataclass(frozen=True)
class Career(Tally):
    who: Who
    # The latest first.
    seasons: Sequence[Spell]
    bests: Sequence[Mark]
    # A driver's, or the pairs that a team has fielded.
    team_mates: Sequence[Duel]
    # Whether any of the rounds was raced by bots, counted or not.
    has_simulated: bool

    @property
    def campaigns(self) -> list[Campaign]:
        return [campaign for campaign, _tally in self.seasons]


@dataclass(frozen=True)
class Champions:
    """A season's champions, under its names. Those whom the table leaves level share a title."""

    season: SeasonName
    drivers: Sequence[Who]
    teams: Sequence[Who]
    players: Sequence[Who]


@dataclass(frozen=True)
class Hall:
    champions: Sequence[Champions]
    tables: Mapping[Role, Sequence[Ranked]]
    # Every holder of each record.
    records: Mapping[Role, Mapping[str, Sequence[Mark]]]
    has_simulated: bool


@dataclass(frozen=True)
class Edition:
    """A round at a circuit, under that season's names."""

    round: Occasion
    winners: Sequence[Who]
    poles: Sequence[Who]
    fastest_laps: Sequence[Who]


@dataclass(frozen=True)
class CircuitHistory:
    # The latest first.
    editions: Sequence[Edition]
    # Those with a win or a pole here.
    drivers: Sequence[Ranked]
    teams: Sequence[Ranked]
    has_simulated: bool
