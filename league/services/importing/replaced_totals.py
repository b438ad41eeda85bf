"""Totals have no versions, so an import that replaces some leaves a copy of the league."""

from collections.abc import Iterator
from contextlib import contextmanager

from league.actors import Actor
from league.models import SavedCopy, Season
from league.services.copies import save_copy
from league.services.importing.report import Report
from league.words import gettext_noop as _


@contextmanager
def keeping_replaced_totals(*, season: Season, actor: Actor, report: Report) -> Iterator[None]:
    """Save a copy before the block, and keep it if the block drops any of the club's totals."""
    before = set(season.club_totals.values_list("pk", flat=True))
    if not before:
        yield
        return
    occasion = SavedCopy.Occasion.TOTALS
    copy = save_copy(league=season.league, occasion=occasion, subject=season.name, actor=actor)
    yield
    if before <= set(season.club_totals.values_list("pk", flat=True)):
        copy.delete()
    else:
        template = _(
            "Totals of the club's own from an earlier import go. The panel's saved copies can "
            "bring them back."
        )
        report.note("totals_replaced", template)
