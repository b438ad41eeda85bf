"""The club's own totals in an import, and how they differ from the scoring's."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from league.actors import Actor
from league.models import ClubTotal
from league.queries.register import Register
from league.queries.standings import season_facts
from league.scoring.rows import Side
from league.scoring.rules import CarriedIn
from league.scoring.standings import score
from league.services.importing.report import Report
from league.services.totals import set_totals
from league.sheets.comparison import differences
from league.sheets.sheet import Total
from league.words import gettext_noop as _


class TotalsUse(StrEnum):
    COMPARE = "compare"
    OFFICIAL = "official"
    CARRIED = "carried"


def take_carried_in(carried: Sequence[CarriedIn], actor: Actor, report: Report) -> None:
    _store(
        [Total(each.side, each.name, each.points, None) for each in carried],
        ClubTotal.Use.CARRIED,
        actor,
        report,
    )


def take_totals(
    totals: Sequence[Total], use: TotalsUse | None, register: Register, actor: Actor, report: Report
) -> None:
    """By default totals are compared, and in a season with no results they are official."""
    if not totals:
        return
    season = report.season
    totals = [replace(t, name=season.name_of(register[t.side][t.name])) for t in totals]
    facts = season_facts(season)
    has_results = bool(facts.rows or facts.scoring.carried_in)
    use = use or (TotalsUse.COMPARE if has_results else TotalsUse.OFFICIAL)
    if use is not TotalsUse.COMPARE:
        _store(totals, ClubTotal.Use(use), actor, report)
    if use is TotalsUse.CARRIED:
        # Carried-in totals are meant to be built on, which an official table would hide.
        for side in {total.side for total in totals}:
            set_totals(season=season, use=ClubTotal.Use.OFFICIAL, side=side, totals=[], actor=actor)
    elif has_results:
        report.differences = differences(totals, score(facts.rows, facts.scoring))
        if not report.differences:
            report.note("totals_agree", _("The club's own totals agree with the scoring."))


def _store(totals: Sequence[Total], use: ClubTotal.Use, actor: Actor, report: Report) -> None:
    for side in Side:
        own = [total for total in totals if total.side is side]
        if own and set_totals(season=report.season, use=use, side=side, totals=own, actor=actor):
            names = [total.name for total in own]
            if use == ClubTotal.Use.OFFICIAL:
                report.changed(
                    "official", _("Kept as the official table (%(count)s): %(names)s."), names
                )
            else:
                report.changed("carried", _("Totals carried in (%(count)s): %(names)s."), names)
