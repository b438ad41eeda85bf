"""Stored rulings, and what they mean to the scoring."""

from collections.abc import Iterable

from django.db.models import QuerySet

from league.models import Round, Ruling, Season
from league.models.rulings import CHANGES_ORDER
from league.scoring import rules
from league.scoring.penalties import Penalty
from league.scoring.rows import Kind, Row, Side


def season_rulings(season: Season) -> QuerySet[Ruling]:
    return season.rulings.select_related("driver", "team", "round", "heat")


def standing_rulings(season: Season) -> QuerySet[Ruling]:
    return season_rulings(season).filter(withdrawn_at=None)


def penalties(season: Season, rulings: Iterable[Ruling]) -> list[Penalty]:
    return [
        Penalty(
            ruling.competitor.side,
            season.name_of(ruling.competitor),
            ruling.round.number,
            ruling.places,
            Kind(ruling.heat.kind) if ruling.heat else Kind.RACE,
            ruling.heat.table if ruling.heat else None,
            season.scoring.allows_shared_drives,
        )
        for ruling in rulings
        if ruling.effect in CHANGES_ORDER and ruling.round
    ]


def as_scoring_ruling(season: Season, ruling: Ruling) -> rules.Ruling | None:
    """Return the ruling as a scoring file would hold it, or None if a file cannot."""
    if ruling.effect not in set(rules.Effect):
        return None
    return rules.Ruling(
        rules.Effect(ruling.effect),
        ruling.competitor.side,
        season.name_of(ruling.competitor),
        ruling.round.number if ruling.round else None,
        ruling.points or 0,
        ruling.reason,
    )


def scoring_rulings(season: Season, rulings: Iterable[Ruling]) -> tuple[rules.Ruling, ...]:
    return tuple(filter(None, (as_scoring_ruling(season, ruling) for ruling in rulings)))


def bans(round_: Round) -> set[tuple[Side, str]]:
    """Return the drivers and teams that must miss this round."""
    banned = round_.rulings.filter(effect=Ruling.Effect.RACE_BAN, withdrawn_at=None)
    return {(ban.competitor.side, round_.season.name_of(ban.competitor)) for ban in banned}


def is_banned(row: Row, banned: set[tuple[Side, str]]) -> bool:
    return any((side, row.name(side)) in banned for side in Side)
