"""How often a calendar's event may have changed, and when last, read from the change log.

A count that only grows makes a SEQUENCE, and the last entry's time a DTSTAMP that holds still.
Each is read before the facts that it labels, so that at worst it rises once more than it needs to.
"""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Max

from league.models import Change, League, Round

Code = Change.Code
_OF_ONE_ROUND = (
    Code.ROUND_CHANGED,
    Code.ROUND_POSTPONED,
    Code.ROUND_CANCELLED,
    Code.ROUND_REINSTATED,
    Code.ROUND_SHORTENED,
)
# These may renumber any round of their season, or change a name or an address that it shows.
_OF_A_SEASON = (
    Code.SEASON_CREATED,
    Code.SEASON_REOPENED,
    Code.ROUND_ADDED,
    Code.ROUND_MOVED,
    Code.ROUND_DELETED,
)
_OF_THE_LEAGUE = (Code.LEAGUE_CHANGED, Code.CHANGED, Code.RENAMED, Code.MERGED, Code.BROUGHT_BACK)
NEVER = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)


@dataclass(frozen=True, slots=True)
class Edition:
    number: int = 0
    made_at: dt.datetime = NEVER

    def __add__(self, other: "Edition") -> "Edition":
        return Edition(self.number + other.number, max(self.made_at, other.made_at))


class RoundEditions:
    """The edition of every round in a league, from one query."""

    def __init__(self, league: League) -> None:
        # By a round's public id, a season's key, or None for the whole league.
        self._editions: defaultdict[str | int | None, Edition] = defaultdict(Edition)
        entries = league.changes.filter(code__in=_OF_ONE_ROUND + _OF_A_SEASON + _OF_THE_LEAGUE)
        rows = entries.values_list("code", "season", "arguments", "made_at")
        for code, season, arguments, made_at in rows:
            if code in _OF_THE_LEAGUE:
                self._editions[None] += Edition(1, made_at)
            elif season:
                scope = arguments["id"] if code in _OF_ONE_ROUND else season
                self._editions[scope] += Edition(1, made_at)

    def of(self, round_: Round) -> Edition:
        editions = self._editions
        return editions[None] + editions[round_.season_id] + editions[round_.public_id]


def league_edition(league: League) -> Edition:
    """Return an edition that any change raises, for what follows the standings, for example."""
    found = league.changes.aggregate(number=Count("pk"), made_at=Max("made_at"))
    return Edition(found["number"], found["made_at"] or NEVER)
