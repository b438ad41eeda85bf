"""How an import changes whether results are simulated or provisional, and their notes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from league.services.importing.report import Report
from league.services.naming import listed
from league.sheets.rows.labels import Labels
from league.words import gettext_noop as _

_CHANGES = {
    ("simulated", True): _("Marked as simulated, by round: %(names)s."),
    ("simulated", False): _("No longer simulated, by round: %(names)s."),
    ("provisional", True): _("Marked as provisional, by round: %(names)s."),
    ("provisional", False): _("Made final, by round: %(names)s."),
}
_KEPT = {
    "simulated": _("Still simulated, since the file has no such column, by round: %(names)s."),
    "provisional": _("Still provisional, since the file has no such column, by round: %(names)s."),
}


class Relabelling(NamedTuple):
    """The labels of one heat that an import published."""

    round: int
    before: Labels
    in_file: Labels
    after: Labels


def wanted_labels(in_file: Labels, published: Labels, why_provisional: str) -> Labels:
    """Return the file's labels, with the published ones wherever it has no column.

    A provisional result needs a note, which is `why_provisional` if there is no other.
    """
    if published.provisional and in_file.provisional is False:
        # That note said why it was provisional.
        published = replace(published, result_note="")
    wanted = in_file.over(published)
    if wanted.provisional and not wanted.result_note:
        own = published.provisional and published.result_note
        return replace(wanted, result_note=own or why_provisional)
    return wanted


def report_labels(heats: Sequence[Relabelling], report: Report) -> None:
    for (column, value), template in _CHANGES.items():
        rounds = [
            heat.round
            for heat in heats
            if getattr(heat.before, column) != value == getattr(heat.after, column)
        ]
        report.changed(f"{column}_{'set' if value else 'cleared'}", template, rounds)
    noted = [heat.round for heat in heats if heat.before.result_note != heat.after.result_note]
    report.changed("notes_changed", _("Notes written or removed, by round: %(names)s."), noted)
    for column, template in _KEPT.items():
        if kept := {
            heat.round
            for heat in heats
            if getattr(heat.before, column) and getattr(heat.in_file, column) is None
        }:
            report.note(f"{column}_kept", template, names=listed([*map(str, sorted(kept))]))
