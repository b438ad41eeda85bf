"""What a batch of bot races found out about a circuit."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubsite.public.base import league_response, league_view
from engine.batches.intervals import Estimate, clear_best
from engine.batches.picture import GEAR_COLOURS, draw_line
from engine.batches.plans import TyrePlan
from engine.batches.report import Report
from engine.boards.board import Section
from engine.tyres import Tyres
from league.models import League
from league.queries.access import leagues_run_by
from races.batches.queries import finished_batches, reporting_batches

_CAUSES = {
    "downshift": gettext_lazy("Dropping gears"),
    "braking": gettext_lazy("Braking"),
    "blocked": gettext_lazy("Blocked"),
    "slipstream": gettext_lazy("Slipstream"),
    "overshoot": gettext_lazy("Overshooting"),
    "crash": gettext_lazy("Missed stops"),
    "debris": gettext_lazy("Debris"),
    "collision": gettext_lazy("Collision"),
    "engine": gettext_lazy("Engine"),
}


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    estimate: Estimate
    # The estimate and zero, in hundredths of the bar's width.
    bar: Estimate
    zero: float


@league_view
def report_page(request: HttpRequest, league: League, public_id: str) -> HttpResponse:
    circuit = get_object_or_404(league.circuits, public_id=public_id)
    context: dict[str, Any]
    if batch := reporting_batches(circuit).first():
        context = {"batch": batch, **_findings(batch.report)}
    else:
        context = {
            "board_changed": finished_batches(circuit).exists(),
            "may_run": leagues_run_by(request.user).filter(pk=league.pk).exists(),
        }
    return league_response(request, "circuit_report", league, circuit=circuit, **context)


def _findings(report: Report) -> dict[str, Any]:
    stands = {f"{boxes[0]}\u2013{boxes[-1]}": gain for boxes, gain in report.stands().items()}
    plans = {_plan_name(plan): gain for plan, gain in report.plans.items()}
    entries = {
        _("Corner %(number)s: gear %(gear)s") % {"number": corner.number, "gear": gear}: rate
        for corner, (gear, rate) in report.entries.items()
    }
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
        "causes": _rows({str(_CAUSES[cause]): rate for cause, rate in report.causes.items()}),
        "entries": _rows(entries),
    }


def _rows(estimates: Mapping[str, Estimate]) -> list[Row]:
    ends = [0.0, *(end for each in estimates.values() for end in each)]
    least, span = min(ends), max(ends) - min(ends) or 1

    def across(value: float) -> float:
        return round(100 * (value - least) / span, 1)

    return [
        Row(label, each, Estimate(*map(across, each)), across(0))
        for label, each in estimates.items()
    ]


def _section_name(section: Section) -> str:
    name = _("Corner %(number)s") if section.stops else _("Straight %(number)s")
    return name % {"number": section.number}


def _plan_name(plan: TyrePlan) -> str:
    if plan.start is Tyres.HARD:
        return _("Hard throughout") if plan.then is Tyres.HARD else _("Hard, then soft")
    return _("Soft, then hard") if plan.then is Tyres.HARD else _("Soft throughout")
