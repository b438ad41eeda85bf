"""What hangs from a league, a season or a competitor, for a page that says what will go."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.models import ClubTotal, Driver, League, ResultVersion, Round, Ruling, Season, Team


class Holding(NamedTuple):
    label: str
    amount: int


def league_holdings(league: League) -> list[Holding]:
    return _some(
        Holding(_("Seasons"), league.seasons.count()),
        *_of_seasons(league.seasons.all()),
        Holding(_("Players"), league.players.count()),
        Holding(_("Teams"), league.teams.filter(merged_into=None).count()),
        Holding(_("Drivers"), league.drivers.filter(merged_into=None).count()),
        Holding(_("Circuits"), league.circuits.count()),
    )


def season_holdings(season: Season) -> list[Holding]:
    entered = season.entries.values("driver").order_by().distinct()
    return _some(*_of_seasons([season]), Holding(_("Drivers entered"), entered.count()))


def competitor_holdings(competitor: Driver | Team) -> list[Holding]:
    published = competitor.rows.filter(version__state=ResultVersion.State.PUBLISHED)
    return _some(
        Holding(_("Published results"), published.values("version").order_by().distinct().count()),
        Holding(_("Rulings"), competitor.rulings.count()),
        Holding(_("Totals of the club's own"), competitor.clubtotals.count()),
    )


def _of_seasons(seasons: Iterable[Season]) -> list[Holding]:
    results = ResultVersion.objects.filter(heat__round__season__in=seasons)
    published = results.filter(state=ResultVersion.State.PUBLISHED)
    totals = ClubTotal.objects.filter(season__in=seasons)
    return [
        Holding(_("Rounds"), Round.objects.filter(season__in=seasons).count()),
        Holding(_("Published results"), published.count()),
        Holding(_("Draft results"), results.filter(state=ResultVersion.State.DRAFT).count()),
        Holding(_("Rulings"), Ruling.objects.filter(season__in=seasons).count()),
        Holding(_("Totals of the club's own"), totals.count()),
    ]


def _some(*holdings: Holding) -> list[Holding]:
    return [each for each in holdings if each.amount]
