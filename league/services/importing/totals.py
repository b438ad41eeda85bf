"""The club's own totals in an import, and how they differ from the scoring's."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from league.actors import Actor
from league.models import ClubTotal
from league.queries.register import Register
from league.queries.standings import season_facts
from league.scoring.rows import Side
from league.scoring.rules import Scoring, Total
from league.scoring.standings import score
from league.services.importing.report import Report
from league.services.totals import set_totals
from league.sheets.checks.comparison import differences
from league.sheets.rows.joining import joined_totals
from league.sheets.sheet import Sheet
from league.words import Refusal, located
from league.words import gettext_noop as _


class TotalsUse(StrEnum):
    COMPARE = "compare"
    OFFICIAL = "official"
    CARRIED = "carried"


def take_from_scoring(scoring: Scoring, actor: Actor, report: Report) -> None:
    _store(scoring.carried_in, ClubTotal.Use.CARRIED, actor, report)
    _store(scoring.official, ClubTotal.Use.OFFICIAL, actor, report)


def take_from_sheets(
    sheets: Sequence[Sheet], use: TotalsUse | None, register: Register, actor: Actor, report: Report
) -> None:
    """Compare or store the sheets' totals. By default they are official if there is no result."""
    season = report.season
    totals = [
        replace(t, name=season.name_of(register[t.side][t.name])) for t in joined_totals(sheets)
    ]
    if not totals:
        return
    for sheet in sheets:
        if use is TotalsUse.CARRIED and sheet.rows and sheet.totals:
            with located(sheet.tab.place):
                template = _(
                    "its totals hold its rounds already, so carrying them in would count them "
                    "twice."
                )
                raise Refusal("carried_twice", template)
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
        if report.differences:
            return
        if any(row.given_points is not None for row in facts.rows):
            # Given points replace the rules', so the totals say nothing about the scoring.
            report.note("totals_add_up", _("The club's own totals add up from the points given."))
        else:
            report.note("totals_agree", _("The club's own totals agree with the scoring."))


def note_what_stands(report: Report) -> None:
    """Note any totals from an earlier import that still shape the standings."""
    uses = set(report.season.club_totals.values_list("use", flat=True))
    uses -= {change.code for change in report.changes}
    if ClubTotal.Use.OFFICIAL in uses:
        template = _(
            "The club's own table is still the one shown, whatever the results. Remove it on the "
            "season's page in the panel, or import it again as carried-in totals."
        )
        report.note("official_stands", template)
    if ClubTotal.Use.CARRIED in uses:
        report.note("carried_stands", _("The totals that were carried in earlier still count."))


def _store(totals: Sequence[Total], use: ClubTotal.Use, actor: Actor, report: Report) -> None:
    template = _("Totals carried in (%(count)s): %(names)s.")
    if use == ClubTotal.Use.OFFICIAL:
        template = _("Kept as the official table (%(count)s): %(names)s.")
    for side in Side:
        own = [total for total in totals if total.side is side]
        if own and set_totals(season=report.season, use=use, side=side, totals=own, actor=actor):
            report.changed(use.value, template, [total.name for total in own])
