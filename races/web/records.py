"""A finished race's record, as it is given out."""

from dataclasses import replace
from typing import Any

from django.utils import translation

from engine.records.record import write_record
from races.line_up import weather_table
from races.models import Race
from races.web.models import Run, Seat
from races.web.names import named_record


def record_text(race: Race) -> str:
    """Write the record. Every reader gets the same file, in the league's language."""
    with translation.override(race.league.language):
        record = named_record(race)
    return write_record(replace(record, start=_start(race)) if record.fair_dice else record)


def _start(race: Race) -> dict[str, Any]:
    seats = Seat.objects.filter(web__race=race).exclude(car=None).order_by("car")
    entered = Run.objects.filter(seat__in=seats).exclude(noted={}).select_related("seat")
    # Of a driver's laps, the last is the one that stands.
    runs = {run.seat.car: run for run in entered}
    return {
        "weather_table": str(weather_table(race) or ""),
        "grid_streams": [f"grid:{seat.label}" for seat in seats],
        "laps": [
            {"car": car, "stream": run.stream, "debris": run.debris, **run.conditions}
            | {"setup": run.setup, "events": run.events}
            for car, run in runs.items()
        ],
    }
