"""What it means when a sheet gives one position to two cars."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from league.scoring.checks import check_heat
from league.scoring.rows import Row, RowRefusal, by_heat
from league.scoring.rules import Rules, Scoring
from league.sheets.cells.figures import Mark
from league.sheets.sheet import Sheet
from league.words import Message, Question, Refusal, Unanswered, located
from league.words import gettext_noop as _

KEY = "dead-heats"
CHOICES = {
    "split": _("They share the points of the places that they cover"),
    "full": _("Each gets the points of that place"),
}


def with_dead_heats(
    scoring: Scoring, sheets: Sequence[Sheet], answers: Mapping[str, str]
) -> Scoring:
    """Return the scoring with the rule for dead heats that was answered, or ask for one."""
    if (answer := answers.get(KEY)) in CHOICES:

        def allowing(rules: Rules) -> Rules:
            rule = "split" if answer == "split" else "full"
            return rules if rules.shared_drives else replace(rules, dead_heats=rule)  # type: ignore[arg-type]

        scoring = replace(
            scoring,
            drivers=allowing(scoring.drivers),
            teams=scoring.teams and allowing(scoring.teams),
        )
    for sheet in sheets:
        for heat in by_heat(sheet.rows).values():
            _check(sheet, heat, scoring)
    return scoring


def _check(sheet: Sheet, heat: Sequence[Row], scoring: Scoring) -> None:
    times = Counter(row.position for row in heat if row.position)
    shared = [position for position, cars in times.items() if cars > 1]
    if not shared or scoring.allows_shared_drives:
        return
    skips = all(position + 1 not in times for position in shared)
    is_marked = Mark.LEVEL in sheet.columns
    if times[1] > 1 and times[2] > 1 and not is_marked:
        with located(sheet.tab.row([row for row in heat if row.position == 1][1].source)):
            template = _(
                "round %(round)s has a second winner and a second runner-up, so it holds more "
                "than one race. Add a “table” column that says which each row is in."
            )
            raise Refusal("several_races", template, round=heat[0].round)
    try:
        check_heat(heat, scoring)
    except RowRefusal as refusal:
        # Any other fault, or a slip such as 1, 2, 2, 3, is refused in its turn.
        is_followed = max(times) > max(shared)
        if refusal.code == "position_taken" and (is_marked or (skips and is_followed)):
            raise _question(sheet, refusal.row, heat) from None


def _question(sheet: Sheet, row: Row, heat: Sequence[Row]) -> Unanswered:
    template = _("%(names)s are in a dead heat in round %(round)s. How do level cars score?")
    names = ", ".join(each.driver for each in heat if each.position == row.position)
    asked = Message("dead_heat", template, names=names, round=row.round)
    choices = {key: Message(key, text) for key, text in CHOICES.items()}
    return Unanswered([Question(KEY, asked.at(sheet.tab.row(row.source)), choices)])
