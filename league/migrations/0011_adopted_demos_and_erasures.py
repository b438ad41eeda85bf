"""Reads from the change log which demos hold a club's own data, and whose names were erased."""

import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q

DEMO_NAME = "Cardboard Chicane Club"
DEMO_DESCRIPTION = "A demo league. The club, its players and its results are all invented."
BY_THE_LOADER = Q(actor_kind="command", actor_name="Demo commissioner")
OWN_DATA = ("added", "renamed", "season_created", "totals_changed")


def end_adopted_demos(apps: Apps, schema_editor: object) -> None:
    for league in apps.get_model("league", "League").objects.filter(is_demo=True):
        league.began_as_demo = True
        if _is_adopted(league):
            league.is_demo = False
            if league.description == DEMO_DESCRIPTION:
                league.description = ""
        league.save()


def _is_adopted(league: Any) -> bool:
    log = league.changes.exclude(BY_THE_LOADER)
    # Only an import gives a reason for a first publication.
    published = log.filter(code="result_published").values_list("arguments", flat=True)
    return (
        league.name != DEMO_NAME
        or log.filter(Q(code__in=OWN_DATA) | Q(actor_name="import_season")).exists()
        or any(arguments.get("reason") for arguments in published)
    )


def note_erasures(apps: Apps, schema_editor: object) -> None:
    """An erasure logged its first new name, such as "Former player 2", and numbered any others."""
    revocations = apps.get_model("league", "Revocation").objects
    for change in apps.get_model("league", "Change").objects.filter(code="player_erased"):
        stem = re.sub(r"\d+", "", str(change.arguments.get("name", "")))
        for model in ("Player", "Driver", "Team"):
            rows = apps.get_model("league", model).objects.filter(league=change.league_id)
            for public_id, name in rows.values_list("public_id", "name"):
                if stem and re.sub(r"\d+", "", name) == stem:
                    revocations.get_or_create(
                        kind="name", key=public_id, defaults={"made_at": change.made_at}
                    )


class Migration(migrations.Migration):
    dependencies = [("league", "0010_saved_copies")]

    operations = [
        migrations.RunPython(end_adopted_demos, migrations.RunPython.noop),
        migrations.RunPython(note_erasures, migrations.RunPython.noop),
    ]
