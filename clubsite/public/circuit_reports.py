"""What a batch of bot races found out about a circuit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from clubsite.public.base import league_response, page
from clubsite.ui.lookups import visible_league
from engine.batches.intervals import Estimate, clear_best
from engine.batches.picture import GEAR_COLOURS, draw_line
from engine.batches.plans import TyrePlan
from engine.batches.report import Report
from engine.boards.board import Section
from engine.tyres import Tyres
from league.queries.access import leagues_run_by
from races.batches.queries import finished_batches, reporting_batches


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    estimate: Estimate
    # The estimate and zero, in hundredths of the bar's width.
    bar: Estimate
    zero: float


@page
def report_page(request: HttpRequest, league: str, public_id: str) -> HttpResponse:
    found = visible_league(request.user, league)
    circuit = get_object_or_404(found.circuits, public_id=public_id)
    context: dict[str, Any]
    if batch := reporting_batches(circuit).first():
        context = {"batch": batch, **_findings(batch.report)}
    else:
        context = {
            "board_changed": finished_batches(circuit).exists(),
            "may_run": leagues_run_by(request.user).filter(pk=found.pk).exists(),
        }
    return league_response(request, "circuit_report", found, circuit=circuit, **context)


def _findings(report: Report) -> dict[str, Any]:
    stands = {f"{boxes[0]}\u2013{boxes[-1]}": gain for boxes, gain in report.stands().items()}
    plans = {_plan_name(plan): gain for plan, gain in report.plans.items()}
    entries = report.entries
    return {
        # The renderer escapes all text itself.
        "picture": SafeString(draw_line(report.board, report.line, translate=_)),
        "gears": GEAR_COLOURS,
        "wins": _rows({str(place): rate for place, rate in report.wins.items()}),
        "stands": _rows(stands),
        "best_stand": clear_best(stands),
        "exit_over_entry": report.exit_over_entry,
        "plans": _rows(plans),
        "best_plan": clear_best(plans),
        "retired": report.retired,
        "outs": _rows({_section_name(each): rate for each, rate in report.outs.items()}),
        "causes": _rows({_cause_name(cause): rate for cause, rate in report.causes.items()}),
        "entries": _rows({_entry_name(c, gear): rate for c, (gear, rate) in entries.items()}),
    }


def _rows(estimates: Mapping[str, Estimate]) -> list[Row]:
    least, span = _scale(estimates.values())

    def across(value: float) -> float:
        return round(100 * (value - least) / span, 1)

    return [
        Row(label, each, Estimate(*map(across, each)), across(0))
        for label, each in estimates.items()
    ]


def _scale(estimates: Iterable[Estimate]) -> tuple[float, float]:
    ends = [0.0, *(end for each in estimates for end in each)]
    return min(ends), max(ends) - min(ends) or 1


def _section_name(section: Section) -> str:
    name = _("Corner %(number)s") if section.stops else _("Straight %(number)s")
    return name % {"number": section.number}


def _entry_name(corner: Section, gear: int) -> str:
    return _("Corner %(number)s: gear %(gear)s") % {"number": corner.number, "gear": gear}


def _plan_name(plan: TyrePlan) -> str:
    if plan.start is Tyres.HARD:
        return _("Hard throughout") if plan.then is Tyres.HARD else _("Hard, then soft")
    return _("Soft, then hard") if plan.then is Tyres.HARD else _("Soft throughout")


def _cause_name(cause: str) -> str:
    names = {
        "downshift": _("Dropping gears"),
        "braking": _("Braking"),
        "blocked": _("Blocked"),
        "slipstream": _("Slipstream"),
        "overshoot": _("Overshooting"),
        "crash": _("Missed stops"),
        "debris": _("Debris"),
        "collision": _("Collision"),
        "engine": _("Engine"),
    }
    return names[cause]
