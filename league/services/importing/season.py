"""The order of an import's steps."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import transaction

from league import limits
from league.actors import Actor
from league.models import Season
from league.queries.register import Register
from league.queries.rows import season_rows
from league.queries.seasons import line_up, season_entries
from league.scoring.rows import Row, Side, by_heat
from league.scoring.rules import Scoring
from league.services.changes import lock_season
from league.services.importing import entries, heats, rulings, totals
from league.services.importing.report import Report
from league.services.importing.totals import TotalsUse
from league.services.naming import admit
from league.services.results import as_stored
from league.services.seasons import set_scoring
from league.sheets.sheet import Event, Sheet, joined_rows, too_many_drivers
from league.words import gettext_noop as _


@transaction.atomic
def import_season(
    *,
    season: Season,
    sheets: Sequence[Sheet],
    actor: Actor,
    scoring: Scoring | None = None,
    rules_only: bool = False,
    totals_use: TotalsUse | None = None,
    answers: Mapping[str, str] | None = None,
) -> Report:
    """All or nothing, and safe to repeat: heats in the file replace their like, and others stay.

    With `rules_only`, the scoring did not come from a file, and has no say about rulings.
    """
    lock_season(season)
    report = Report(
        season, notes=[note.at(sheet.tab.place) for sheet in sheets for note in sheet.notes]
    )
    rules = scoring or season.scoring
    checked = [(sheet, sheet.checked_rows(rules)) for sheet in sheets]
    register = Register(season.league)
    new = admit(
        register=register, groups=_groups(sheets, rules), answers=answers or {}, actor=actor
    )
    report.changed("drivers_added", _("New drivers (%(count)s): %(names)s."), new[Side.DRIVER])
    report.changed("teams_added", _("New teams (%(count)s): %(names)s."), new[Side.TEAM])

    rows = joined_rows(
        (sheet, _known_rows(sheet, read, rules, register, report)) for sheet, read in checked
    )
    events: dict[int, Event] = {r.round: Event() for r in rules.rulings if r.round}
    for sheet in sheets:
        events |= sheet.events
    # Rules that allow shared drives must come before such rows, and rules that stop them after.
    rules_first = rules.allows_shared_drives
    if scoring and rules_first:
        _take_rules(season, scoring, actor, report)
    rounds = heats.take_rounds(season, events, actor, report)
    heats.take_results(rounds, rows, sheets[0].tab.file, register, actor, report)
    if (scoring and not rules_first) or not season.rules:
        _take_rules(season, rules, actor, report)
    if season_rows(season).values("driver").order_by().distinct().count() > limits.DRIVERS:
        raise too_many_drivers()
    own_totals = [total for sheet in sheets for total in sheet.totals]
    entries.take_entries(season, rows, own_totals, register, actor)
    if scoring and not rules_only:
        rulings.take_rulings(scoring.rulings, rounds, register, actor, report)
        totals.take_carried_in(scoring.carried_in, actor, report)
    totals.take_totals(own_totals, totals_use, register, actor, report)
    return report


def _take_rules(season: Season, scoring: Scoring, actor: Actor, report: Report) -> None:
    if set_scoring(season=season, scoring=scoring, actor=actor):
        scale = [str(points) for points in scoring.drivers.points]
        report.changed(
            "scoring_set", _("Scoring set. Points by place: %(names)s."), ["-".join(scale)]
        )


def _groups(sheets: Sequence[Sheet], scoring: Scoring) -> dict[Side, list[list[str]]]:
    """Every name that the import brings, in groups whose members cannot be one another."""
    groups: defaultdict[Side, list[list[str]]] = defaultdict(list)
    for side in Side:
        for sheet in sheets:
            heats_ = sorted(by_heat(sheet.rows).items())
            groups[side] += [
                [name for row in rows if (name := row.name(side))] for _key, rows in heats_
            ]
            groups[side].append([total.name for total in sheet.totals if total.side is side])
        groups[side] += [[ruling.name] for ruling in scoring.rulings if ruling.side is side]
        groups[side].append([total.name for total in scoring.carried_in if total.side is side])
    groups[Side.TEAM].append(
        [total.team for sheet in sheets for total in sheet.totals if total.team]
    )
    return groups


def _known_rows(
    sheet: Sheet, read: Sequence[Row], scoring: Scoring, register: Register, report: Report
) -> list[Row]:
    season = report.season
    rows = read if sheet.has_teams else _with_teams(season, read, register, report)
    # Checked again, since two spellings may have turned out to be one driver.
    return replace(sheet, rows=as_stored(rows, season, register)).checked_rows(scoring)


def _with_teams(
    season: Season, rows: Sequence[Row], register: Register, report: Report
) -> list[Row]:
    """A file that says nothing of teams leaves each driver in the team they are entered for."""
    entered = list(season_entries(season))
    seats = {
        (number, entry.driver): entry.team.name
        for number in {row.round for row in rows}
        for entry in line_up(entered, number)
        if entry.team
    }
    if seats and rows:
        report.note(
            "teams_from_entries", _("The file names no teams, so the season's entries give them.")
        )
    return [
        replace(row, team=seats.get((row.round, register.drivers[row.driver]), "")) for row in rows
    ]
