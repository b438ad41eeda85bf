"""A circuit report on standard output."""

import json
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from engine.batches.intervals import Estimate, clear_best
from engine.batches.report import Report
from races.management.printing import as_csv, as_table

# Each subject's heading, and how its numbers are written.
_SUBJECTS = {
    "wins": ("Wins by place on the grid", ".1%"),
    "stands": ("Places gained by stand", "+.2f"),
    "pit_lane": ("Places gained by half of the pit lane", "+.2f"),
    "tyres": ("Places gained by tyre plan, from a dry start", "+.2f"),
    "out": ("Starters that went out, by section", ".1%"),
    "causes": ("Starters that went out, by cause", ".1%"),
    "gears": ("The usual gear into each corner, and how often", ".1%"),
}


class Figure(NamedTuple):
    subject: str
    of: str
    value: float
    low: float
    high: float
    clearly_best: bool


def formatted_report(report: Report, form: str, facts: Mapping[str, object]) -> str:
    figures = list(_figures(report))
    lines = [figure._asdict() for figure in figures]
    line = [{"gear": gear, "cells": [c.name for c in cells]} for gear, cells in report.line]
    if form == "json":
        return json.dumps({**facts, "report": {"figures": lines, "line": line}})
    if form == "csv":
        return as_csv(lines)
    tables = [_table(name, list(own)) for name, own in groupby(figures, lambda f: f.subject)]
    stretches = [{"gear": s.gear, "from": s.cells[0], "to": s.cells[-1]} for s in report.line]
    closing = f"{report.races:,} races, from the seed {facts['seed']}. Intervals are 95%."
    return "\n\n".join([*tables, f"The racing line\n{as_table(stretches)}", closing])


def _figures(report: Report) -> Iterator[Figure]:
    half = report.exit_over_entry
    subjects: dict[str, Mapping[str, Estimate]] = {
        "wins": {str(place): rate for place, rate in report.wins.items()},
        "stands": {f"boxes {b[0]}-{b[-1]}": gain for b, gain in report.stands().items()},
        "pit_lane": {"exit over entry": half} if half else {},
        "tyres": {f"{p.start}, then {p.then}": gain for p, gain in report.plans.items()},
        "out": {"anywhere": report.retired} | {s.name: rate for s, rate in report.outs.items()},
        "causes": report.causes,
        "gears": {f"{c.name} in gear {gear}": rate for c, (gear, rate) in report.entries.items()},
    }
    for subject, estimates in subjects.items():
        best = clear_best(estimates) if subject in ("wins", "stands", "tyres") else None
        for of, (value, low, high) in estimates.items():
            yield Figure(subject, of, round(value, 4), round(low, 4), round(high, 4), of == best)


def _table(subject: str, figures: list[Figure]) -> str:
    heading, spec = _SUBJECTS[subject]
    lines = [
        {
            "of": each.of,
            "value": format(each.value, spec),
            "interval": f"{each.low:{spec}} to {each.high:{spec}}",
            "": "clearly the best" if each.clearly_best else "",
        }
        for each in figures
    ]
    return f"{heading}\n{as_table(lines)}"
