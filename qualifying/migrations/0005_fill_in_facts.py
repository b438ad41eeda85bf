"""Gives each lap its car, each grid place its time, and each late arrival the lap that is owed."""

from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

VOIDED = ("void", "rerun")
LEVEL = ("fewer_penalties", "more_penalties", "ran_earlier", "ran_later")


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    laps, slots, runners, sessions = (
        apps.get_model("qualifying", name).objects.using(alias)
        for name in ("Lap", "GridSlot", "Runner", "Session")
    )
    every_lap = list(laps.select_related("runner"))
    for lap in every_lap:
        lap.tyres = lap.void_tyres or lap.runner.tyres
        lap.engine = lap.void_engine or lap.runner.engine
    laps.bulk_update(every_lap, ["tyres", "engine"], batch_size=200)

    times = {lap.runner_id: lap.time for lap in every_lap if lap.ruled not in VOIDED}
    timed = list(slots.exclude(total=None).order_by("session", "total"))
    for slot in timed:
        slot.time, slot.reasons = times.get(slot.runner_id), of_a_lap_that_counts(slot.reasons)
    for _key, group in groupby(timed, lambda slot: (slot.session_id, slot.total)):
        tied = list(group)
        # A time was corrected after the start. The grid cannot show it beside the old reason.
        if not all(is_true(slot, tied) for slot in tied):
            for slot in tied:
                slot.time = None
    slots.bulk_update(timed, ["time", "reasons"], batch_size=200)

    runners.filter(overrides__order="grid", overrides__place=None).update(runs_late=True)
    # Until its race starts, a grid that is behind is worked out afresh.
    sessions.filter(started_at=None).update(grid_as_of=0)


def of_a_lap_that_counts(reasons: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Drops the rulings that were about the driver's other laps."""
    is_reinstated = any(why["code"] == "reinstated" for why in reasons)
    return [why for why in reasons if why["code"] not in (VOIDED if is_reinstated else ("void",))]


def is_true(slot: Any, tied: list[Any]) -> bool:
    """Whether the reason for a place agrees with the times of the cars that have its total."""
    why: dict[str, Any] = slot.reasons[0] if slot.reasons else {"code": ""}
    code, others = why["code"], [each.time for each in tied if each is not slot]
    if code in ("quicker", "slower"):
        gap = why["arguments"]["hundredths"] * (1 if code == "quicker" else -1)
        return slot.time is not None and slot.time + gap in others
    if code == "timed":
        return slot.time is not None and None in others
    if code == "untimed":
        return slot.time is None
    return code not in LEVEL or slot.time in others


class Migration(migrations.Migration):
    dependencies = [
        ("qualifying", "0004_facts_of_a_night"),
    ]

    operations = [
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
