"""The answers that a league remembers, so that next month's sheet asks nothing."""

import re
from collections.abc import Mapping

from league.models import League
from league.words import Message
from league.words import gettext_noop as _

_MOST_KEPT = 500


def with_remembered(league: League | None, answers: Mapping[str, str]) -> dict[str, str]:
    return {**(league.sheet_answers if league else {}), **answers}


def remember(
    league: League, read_by: Mapping[str, str], answers: Mapping[str, str]
) -> list[Message]:
    """Keep the answers that a sheet was read by, and forget any answer that was taken back.

    Return a note of the columns and marks that were read as on an earlier occasion.
    """
    before = League.objects.values_list("sheet_answers", flat=True).get(pk=league.pk)
    used = {key: str(answer) for key, answer in read_by.items()}
    used |= {f"usual-{key}": answers[key] for key in ("dates", "encoding") if answers.get(key)}
    kept = {key: old for key, old in before.items() if answers.get(key) != "" and key not in used}
    league.sheet_answers = dict([*kept.items(), *used.items()][-_MOST_KEPT:])
    if league.sheet_answers != before:
        league.save(update_fields=["sheet_answers"])
    again = [
        key for key, answer in used.items() if before.get(key) == answer and "usual-" not in key
    ]
    listed = ", ".join(
        f"{re.split('[:|]', key)[-1].lstrip('*')} = {used[key]}" for key in again[:20]
    )
    template = _("These were read as the league last answered: %(answers)s.")
    return [Message("remembered", template, answers=listed)] if again else []
