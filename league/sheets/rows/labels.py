"""What a results file says about a whole heat: who raced it, whether it is final, and its note."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from league.scoring.rows import Row, RowRefusal
from league.words import gettext_noop as _


@dataclass(frozen=True, slots=True)
class Labels:
    """What a results file's columns say of a whole heat. None says nothing."""

    simulated: bool | None = None
    provisional: bool | None = None
    result_note: str | None = None

    def over(self, other: "Labels") -> "Labels":
        """Return these labels, with the other's wherever these say nothing."""
        return replace(other, **self.stated())

    def stated(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {column: value for column, value in values.items() if value is not None}


# A result of a real race, final, with no note.
PLAIN = Labels(simulated=False, provisional=False, result_note="")


def agreed(rows: Sequence[Row], by_line: Mapping[int, Labels]) -> Labels:
    """Return one heat's labels. Any of its rows may give them, and no two may differ."""
    found: dict[str, Any] = {}
    for row in (row for row in rows if row.source in by_line):
        for column, value in by_line[row.source].stated().items():
            if found.setdefault(column, value) != value:
                template = _(
                    "“%(column)s” differs from an earlier row of the same result in round "
                    "%(round)s. It holds for the whole result, so make them agree."
                )
                raise RowRefusal(row, "labels_differ", template, column=column)
    return Labels(**found)
