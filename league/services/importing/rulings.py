"""The rulings of a scoring file, and of a sheet's columns of bonuses and penalties."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext, override

from league.actors import Actor
from league.models import Round
from league.models.leagues import LANGUAGES
from league.queries.register import Register
from league.queries.rows import season_rows
from league.queries.rulings import as_scoring_ruling, season_rulings
from league.scoring import rules
from league.services.importing.report import Report
from league.services.rulings import issue_ruling, withdraw_ruling
from league.sheets.checks.comparison import ruling_on_nobody
from league.sheets.sheet import Sheet
from league.sheets.vocabulary import Role
from league.words import gettext_noop as _

_NOT_IN_SHEET = _("No longer in the club's sheet")
_REASONS = {
    Role.BONUS: _("Bonus in the club's sheet"),
    Role.PENALTY: _("Penalty in the club's sheet"),
}


def take_rulings(
    scoring: rules.Scoring | None,
    sheets: Sequence[Sheet],
    rounds: Mapping[int, Round],
    register: Register,
    actor: Actor,
    report: Report,
) -> None:
    """Issue those that are missing, and withdraw those that only an earlier file had."""
    season = report.season
    columns = {column for sheet in sheets for column in sheet.columns} & _REASONS.keys()
    if not (scoring or columns):
        return
    with override(season.league.language):
        reasons = {str(role): gettext(reason) for role, reason in _REASONS.items()}
        why_withdrawn = (
            gettext("No longer in the scoring file") if scoring else gettext(_NOT_IN_SHEET)
        )
    wanted = [replace(r, reason=reasons[r.reason]) for sheet in sheets for r in sheet.rulings]
    wanted += scoring.rulings if scoring else ()
    in_sheets = {None, *(number for sheet in sheets for number in sheet.events)}
    missing = Counter(replace(r, name=season.name_of(register[r.side][r.name])) for r in wanted)
    withdrawn = []
    for stored in sorted(
        season_rulings(season), key=lambda r: (bool(r.withdrawn_at), r.follows_file)
    ):
        ruling = as_scoring_ruling(season, stored)
        if ruling is None or (stored.withdrawn_at and stored.follows_file):
            continue
        if missing[ruling] > 0:
            missing[ruling] -= 1
            if stored.withdrawn_at:
                template = _(
                    "A ruling on %(name)s was withdrawn in the panel, and stays withdrawn."
                )
                report.note("stays_withdrawn", template, name=ruling.name)
        elif stored.follows_file and (
            _column_of(ruling) in columns and ruling.round in in_sheets
            if _column_of(ruling)
            else scoring
        ):
            withdraw_ruling(ruling=stored, reason=why_withdrawn, by_file=True, actor=actor)
            withdrawn.append(ruling.name)
    for ruling in missing.elements():
        against = register[ruling.side][ruling.name]
        issue_ruling(
            season=season,
            effect=ruling.effect,
            against=against,
            round_=rounds[ruling.round] if ruling.round else None,
            points=ruling.points,
            reason=ruling.reason,
            follows_file=True,
            actor=actor,
        )
        if not season_rows(season).filter(**{str(ruling.side): against}).exists():
            report.notes.append(ruling_on_nobody(ruling.name))
    issued = [ruling.name for ruling in missing.elements()]
    report.changed("rulings_added", _("New rulings (%(count)s), on %(names)s."), issued)
    report.changed(
        "rulings_withdrawn", _("Rulings withdrawn (%(count)s), on %(names)s."), withdrawn
    )


def _column_of(ruling: rules.Ruling) -> Role | None:
    """Return the column that a ruling came from, whatever the league's language was then."""
    for language in LANGUAGES:
        with override(language):
            if role := {gettext(text): role for role, text in _REASONS.items()}.get(ruling.reason):
                return role
    return None
