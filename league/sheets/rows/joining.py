"""Puts a season's tables and tabs together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from league.scoring.rows import HeatKey, Row
from league.scoring.rules import Total
from league.sheets.sheet import Sheet
from league.words import Refusal, located
from league.words import gettext_noop as _


def together(sheet: Sheet, below: Sheet) -> Sheet:
    """Return two tables of one tab as one. More rounds may bring newer totals."""
    sides = {total.side for total in below.totals}
    if sheet.totals and not (sheet.rows or below.rows) and sheet.totals[0].side in sides:
        template = _(
            "a second table of totals starts here. Put each season's year above its table."
        )
        raise Refusal("totals_twice", template)
    return Sheet(
        sheet.tab,
        [*sheet.rows, *below.rows],
        {**below.events, **sheet.events},
        [*(total for total in sheet.totals if total.side not in sides), *below.totals],
        sheet.columns | below.columns,
        [*sheet.notes, *below.notes],
        sheet.numbered and below.numbered,
        {**sheet.labels, **below.labels},
        [*sheet.rulings, *below.rulings],
        sheet.own_rules or below.own_rules,
        sheet.teams_written_once | below.teams_written_once,
        {**sheet.answers, **below.answers},
    )


def renumbered(sheet: Sheet, numbers: Mapping[int, int]) -> Sheet:
    return replace(
        sheet,
        rows=[replace(row, round=numbers[row.round]) for row in sheet.rows],
        events={numbers[old]: event for old, event in sheet.events.items()},
        rulings=[replace(each, round=each.round and numbers[each.round]) for each in sheet.rulings],
    )


def one_season(sheets: Sequence[Sheet]) -> list[Sheet]:
    """Count rounds on from tab to tab, where each tab is one race, or a title parts a tab."""
    joined: list[Sheet] = []
    for sheet in sheets:
        last = max((number for each in joined for number in each.events), default=0)
        goes_on = len(sheet.events) == 1 or any(each.tab is sheet.tab for each in joined)
        if last and goes_on and not sheet.numbered:
            joined.append(renumbered(sheet, {number: last + number for number in sheet.events}))
        else:
            joined.append(sheet)
    return joined


def joined_rows(parts: Iterable[tuple[Sheet, Sequence[Row]]]) -> list[Row]:
    """Join the rows of several tabs as one season's, and refuse a heat that is in two."""
    joined: list[Row] = []
    heats: set[HeatKey] = set()
    for sheet, rows in parts:
        own = {row.heat for row in rows}
        if twice := heats & own:
            with located(sheet.tab.place):
                template = _("round %(round)s is in another tab too. Choose one, as with --tab.")
                raise Refusal("heat_twice", template, round=min(twice)[0])
        heats |= own
        joined += rows
    return joined


def joined_totals(sheets: Iterable[Sheet]) -> list[Total]:
    joined: list[Total] = []
    for sheet in sheets:
        if {total.side for total in joined} & {total.side for total in sheet.totals}:
            with located(sheet.tab.place):
                template = _("another tab has such totals too. Choose one, as with --tab.")
                raise Refusal("totals_twice", template)
        joined += sheet.totals
    return joined
