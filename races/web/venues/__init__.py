"""Where a race's field comes from, and where its qualifying and its result go."""

from races.web.models import WebRace
from races.web.venues.base import Venue
from races.web.venues.friendly import Friendly
from races.web.venues.league_round import LeagueRound

__all__ = ["Venue", "venue_of"]


def venue_of(web: WebRace) -> Venue:
    return LeagueRound(web) if web.race.round_id else Friendly(web)
