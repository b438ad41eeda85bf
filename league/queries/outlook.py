"""What is left of a season, from its calendar, its entries and its results."""

import hashlib
from dataclasses import dataclass

from django.db.models import Min, Q

from league.models import Heat, ResultVersion, Round, Ruling, Season, Team
from league.names import name_key
from league.queries.line_ups import line_ups, season_entries
from league.queries.rows import Identities
from league.queries.seasons import next_round
from league.queries.standings import season_facts
from league.scoring.rows import HeatKey, Kind
from league.snapshots.facts import Identity
from league.snapshots.shapes import RoundShape
from league.titles.outlook import Ban, Outlook, Seat, look_ahead


@dataclass(frozen=True)
class SeasonOutlook:
    outlook: Outlook
    # Of everyone who has raced or is entered.
    identities: Identities
    rounds: dict[int, RoundShape]


def basis(season: Season) -> str:
    """Differs whenever the outlook does. Entries and opened heats raise no revision."""
    entries = season.entries.values_list("driver", "team", "first_round", "last_round", "reserve")
    digest = hashlib.sha256(repr((list(entries), _awaited(season))).encode())
    return f"{season.revision}:{digest.hexdigest()}"


def season_outlook(season: Season) -> SeasonOutlook:
    facts, entries = season_facts(season), list(season_entries(season))
    identities = dict(facts.identities)
    for who in filter(None, (who for entry in entries for who in (entry.driver, entry.team))):
        colour = who.colour if isinstance(who, Team) else ""
        identities[who.side, season.name_of(who)] = Identity(who.public_id, colour)
    # A round added between two of these queries waits for the next revision.
    calendar = [] if season.is_closed else [n for n in _racing_order(season) if n in facts.rounds]
    outlook = look_ahead(
        facts.rows,
        facts.scoring,
        calendar,
        awaited=_awaited(season),
        line_ups={
            number: [
                Seat(season.name_of(entry.driver), season.name_of(entry.team), entry.reserve)
                for entry in line_up
            ]
            for number, line_up in line_ups(season, calendar).items()
        },
        bans={
            Ban(each.side, each.name, each.round)
            for each in facts.decisions
            if each.effect == Ruling.Effect.RACE_BAN and each.round
        },
    )
    return SeasonOutlook(outlook, identities, dict(facts.rounds))


def _racing_order(season: Season) -> list[int]:
    """Rounds with a result as they were first published, then the next round, then the rest."""
    public = Q(heats__versions__number__isnull=False)
    rounds = season.rounds.exclude(status=Round.Status.CANCELLED).annotate(
        published=Min("heats__versions__saved_at", filter=public),
        stands=Min("heats", filter=Q(heats__versions__state=ResultVersion.State.PUBLISHED)),
    )
    found, following = list(rounds.order_by("number")), next_round(season)
    raced = sorted((each for each in found if each.stands), key=lambda each: each.published)
    waiting = sorted(
        (each for each in found if not each.stands), key=lambda each: each != following
    )
    return [each.number for each in (*raced, *waiting)]


def _awaited(season: Season) -> list[HeatKey]:
    """Heats that have been opened and have no result. Nothing is read of their drafts."""
    heats = (
        Heat.objects.filter(round__season=season)
        .exclude(round__status=Round.Status.CANCELLED)
        .exclude(versions__state=ResultVersion.State.PUBLISHED)
    )
    found = heats.values_list("round__number", "kind", "table")
    return sorted((number, Kind(kind), name_key(table)) for number, kind, table in found)
