"""A season's standings, which are never stale."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from league.models import ClubTotal, ResultVersion, Season, StoredStandings
from league.queries.rows import load_rows, season_rows
from league.queries.rulings import penalties, scoring_rulings, standing_rulings
from league.scoring.penalties import apply_penalties
from league.scoring.rules import Total
from league.snapshots.build import build_snapshot
from league.snapshots.facts import Decision, Facts, Identity
from league.snapshots.shapes import RoundShape, Snapshot


def standings(season: Season, *, after: int | None = None) -> Snapshot:
    """Return the stored standings if they are up to date, and otherwise work them out."""
    if after is None:
        current = StoredStandings.objects.filter(season=season, revision__gte=season.revision)
        if (snapshot := current.values_list("snapshot", flat=True).first()) is not None:
            return cast(Snapshot, snapshot)
    return build_snapshot(season_facts(season), after)


def standings_of_each(seasons: Sequence[Season]) -> list[tuple[Season, Snapshot]]:
    """Return each season with its standings, with one query for all that are stored."""
    current = StoredStandings.objects.filter(season__in=seasons, revision=F("season__revision"))
    stored = dict(current.values_list("season", "snapshot"))
    return [(season, stored.get(season.pk) or standings(season)) for season in seasons]


def seasons_behind() -> QuerySet[Season]:
    return Season.objects.filter(Q(stored=None) | Q(stored__revision__lt=F("revision")))


def season_facts(season: Season) -> Facts:
    """Load all that a season's standings follow from, in four queries whatever its size."""
    rows, identities = load_rows(season, season_rows(season))
    rulings = list(standing_rulings(season))
    totals = []
    for total in season.club_totals.select_related("driver", "team"):
        who = total.competitor
        name = season.name_of(who)
        identities[who.side, name] = Identity(who.public_id, getattr(who, "colour", ""))
        totals.append((total.use, Total(who.side, name, total.points, total.position)))
    rounds = _rounds(season)
    return Facts(
        # A round deleted between two of these queries takes its rows with it.
        rows=apply_penalties((r for r in rows if r.round in rounds), penalties(season, rulings)),
        scoring=replace(
            season.scoring,
            rulings=scoring_rulings(season, rulings),
            carried_in=tuple(total for use, total in totals if use == ClubTotal.Use.CARRIED),
            official=tuple(total for use, total in totals if use == ClubTotal.Use.OFFICIAL),
        ),
        rounds=rounds,
        identities=identities,
        decisions=[
            Decision(
                ruling.effect,
                ruling.competitor.side,
                season.name_of(ruling.competitor),
                ruling.round.number if ruling.round else None,
                ruling.points,
                ruling.places,
                ruling.reason,
            )
            for ruling in rulings
        ],
    )


def _rounds(season: Season) -> dict[int, RoundShape]:
    published = ResultVersion.objects.filter(
        heat__round=OuterRef("pk"), state=ResultVersion.State.PUBLISHED
    )
    return {
        round_.number: {
            "id": round_.public_id,
            "number": round_.number,
            "name": round_.title,
            "provisional": round_.provisional,
            "simulated": round_.by_bots,
        }
        for round_ in season.rounds.select_related("circuit").annotate(
            provisional=Exists(published.filter(provisional=True)),
            by_bots=Exists(published.filter(simulated=True)),
        )
    }
