"""Puts each league's seasons in order, as if they were created again one by one."""

import datetime as dt
from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

from league.season_order import SeasonFacts, placed, respecting_follows


def order_seasons(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    seasons = apps.get_model("league", "Season").objects.using(database)
    facts = _facts(apps, database)
    by_league = defaultdict(list)
    for key, league in seasons.order_by("pk").values_list("pk", "league"):
        by_league[league].append(key)
    for keys in by_league.values():
        order: list[SeasonFacts] = []
        for key in respecting_follows(keys, {key: facts[key].previous for key in keys}):
            order = placed([*order, facts[key]], key, today=timezone.localdate())
        for position, season in enumerate(order, start=1):
            seasons.filter(pk=season.key).update(position=position)


def _facts(apps: Apps, database: str) -> dict[int, SeasonFacts]:
    def rows(model: str) -> Any:
        return apps.get_model("league", model).objects.using(database)

    # Only an import gives a first version a reason.
    from_files = rows("ResultVersion").filter(number=1).exclude(reason="")
    imported = set(from_files.values_list("heat__round", flat=True))
    official = set(rows("ClubTotal").filter(use="official").values_list("season", flat=True))
    rounds: defaultdict[int, dict[int, dt.date | None]] = defaultdict(dict)
    calendar = rows("Round").exclude(status="cancelled")
    for key, season, date in calendar.values_list("pk", "season", "date"):
        rounds[season][key] = date
    facts = {}
    for key, name, previous in rows("Season").values_list("pk", "name", "previous"):
        own = rounds[key]
        is_all_imported = imported.issuperset(own) and (bool(own) or key in official)
        facts[key] = SeasonFacts(
            key,
            name,
            previous,
            [date for date in own.values() if date],
            is_live=not is_all_imported,
            is_imported=is_all_imported and not previous,
        )
    return facts


class Migration(migrations.Migration):
    dependencies = (("league", "0012_season_order"),)

    operations = (migrations.RunPython(order_seasons, migrations.RunPython.noop),)
