"""The answers that a league remembers, so that next month's sheet asks nothing."""

from collections.abc import Mapping

from league.models import League

_MOST_KEPT = 500


def with_remembered(league: League | None, answers: Mapping[str, str]) -> dict[str, str]:
    return {**(league.sheet_answers if league else {}), **answers}


def remember(league: League, read_by: Mapping[str, str], answers: Mapping[str, str]) -> None:
    """Keep the answers that a sheet was read by, and forget any answer that was taken back."""
    before = League.objects.values_list("sheet_answers", flat=True).get(pk=league.pk)
    used = {key: str(answer) for key, answer in read_by.items()}
    used |= {f"usual-{key}": answers[key] for key in ("dates", "encoding") if answers.get(key)}
    kept = {key: old for key, old in before.items() if answers.get(key) != "" and key not in used}
    league.sheet_answers = dict([*kept.items(), *used.items()][-_MOST_KEPT:])
    if league.sheet_answers != before:
        league.save(update_fields=["sheet_answers"])
