"""Stores each round's line-up, as it was worked out from entries that could overlap."""

from itertools import groupby
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from league.models.base import new_public_id

# One past the most rounds that a season may have, and so "for the rest of the season".
END = 201


def covers(entry: Any, number: int) -> bool:
    return bool(entry.first_round <= number <= (entry.last_round or number))


def in_force(entries: list[Any], number: int) -> Any:
    """Of two entries, the one that starts later won, and then the newer."""
    covering = (entry for entry in entries if covers(entry, number))
    return max(covering, key=lambda entry: (entry.first_round, entry.pk), default=None)


def is_temporary(entry: Any, entries: list[Any]) -> bool:
    """An entry with an end was a loan or a stand-in, unless a move or a departure gave it one."""
    if entry.last_round is None:
        return False
    others = [other for other in entries if other != entry]
    interrupts = any(covers(other, entry.first_round) for other in others if other.pk < entry.pk)
    is_followed = any(other.first_round == entry.last_round + 1 for other in others)
    return entry.reserve or interrupts or (entry.first_round > 1 and not is_followed)


def untangle(entries: list[Any]) -> list[Any]:
    """Return one driver's entries with no overlap. One that a loan interrupts becomes two."""
    spells, used = [], set()
    for entry, run in groupby(range(1, END + 1), lambda number: in_force(entries, number)):
        if entry:
            numbers = list(run)
            is_first = entry.pk not in used
            used.add(entry.pk)
            spell = type(entry)(
                pk=entry.pk if is_first else None,
                public_id=entry.public_id if is_first else new_public_id(),
                season_id=entry.season_id,
                driver_id=entry.driver_id,
                team_id=entry.team_id,
                player_id=entry.player_id,
                reserve=entry.reserve,
                temporary=is_temporary(entry, entries),
                first_round=numbers[0],
                last_round=None if END in numbers else numbers[-1],
            )
            spells.append(spell)
    # The oldest key holds the driver's place in the order of entry.
    if spells and entries[0].pk not in used:
        spells[0].pk = entries[0].pk
    return spells


def store_line_ups(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    round_entry = apps.get_model("league", "RoundEntry")
    for season in apps.get_model("league", "Season").objects.only("pk"):
        rounds = list(season.rounds.values_list("pk", "number"))
        stored = list(season.entries.order_by("driver_id", "pk"))
        spells = [
            spell
            for _driver, entries in groupby(stored, lambda entry: entry.driver_id)
            for spell in untangle(list(entries))
        ]
        season.entries.exclude(pk__in=[spell.pk for spell in spells if spell.pk]).delete()
        for spell in spells:
            spell.save()
        round_entry.objects.bulk_create(
            round_entry(round_id=round_, driver_id=spell.driver_id, entry_id=spell.pk)
            for spell in spells
            for round_, number in rounds
            if covers(spell, number)
        )


class Migration(migrations.Migration):
    dependencies = [("league", "0014_line_ups")]

    operations = [migrations.RunPython(store_line_ups, migrations.RunPython.noop)]
