"""The rulings of a scoring file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext, override

from league.actors import Actor
from league.models import Round
from league.queries.register import Register
from league.queries.rows import season_rows
from league.queries.rulings import as_scoring_ruling, season_rulings
from league.scoring import rules
from league.services.importing.report import Report
from league.services.rulings import issue_ruling, withdraw_ruling
from league.sheets.comparison import ruling_on_nobody
from league.words import gettext_noop as _


def take_rulings(
    wanted: Sequence[rules.Ruling],
    rounds: Mapping[int, Round],
    register: Register,
    actor: Actor,
    report: Report,
) -> None:
    """Issue those that are missing, and withdraw those that only an earlier file had."""
    season = report.season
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
        elif stored.follows_file:
            with override(season.league.language):
                reason = gettext("No longer in the scoring file")
            withdraw_ruling(ruling=stored, reason=reason, by_file=True, actor=actor)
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
