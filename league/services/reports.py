"""The story of a round, in Markdown."""

import re

from django.db import transaction

from league import limits
from league.actors import Actor
from league.models import Change, Round
from league.services.changes import gone, lock_season, record
from league.words import Refusal
from league.words import gettext_noop as _

# Control characters but for tabs and new lines, and lone surrogates, which no database stores.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@transaction.atomic
def set_report(*, round_: Round, text: str, actor: Actor) -> None:
    """Set or, if empty, remove a report. No table shows it, so the season may be closed."""
    lock_season(round_.season, closed_too=True)
    stored = Round.objects.filter(pk=round_.pk).first()
    if stored is None:
        raise gone()
    round_.report = checked_report(text)
    if round_.report != stored.report:
        round_.save(update_fields=["report"])
        code = Change.Code.REPORT_CHANGED
        record(round_.season, actor, code, round=stored.number, id=stored.public_id)


def checked_report(text: str) -> str:
    """Return the text as it is stored, with one kind of line ending. Refuse it if too long."""
    report = _UNPRINTABLE.sub("", re.sub(r"\r\n?", "\n", text)).strip()
    if len(report) > limits.REPORT_LENGTH:
        template = _("a report may have at most %(limit)s characters, and this one has %(length)s.")
        raise Refusal("report_too_long", template, limit=limits.REPORT_LENGTH, length=len(report))
    return report
