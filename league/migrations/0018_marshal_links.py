from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def to_main_heats(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    heats = apps.get_model("league", "Heat").objects.using(database)
    for link in apps.get_model("league", "PrivateLink").objects.using(database).exclude(round=None):
        link.heat, _is_new = heats.get_or_create(round_id=link.round_id, kind="race", table="")
        link.save()
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints()


def to_rounds(apps: Any, schema_editor: Any) -> None:
    links = apps.get_model("league", "PrivateLink").objects.using(schema_editor.connection.alias)
    for link in links.exclude(heat=None):
        link.round_id = link.heat.round_id
        link.save()
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("league", "0017_plain_names")]

    operations = [
        migrations.RemoveConstraint("PrivateLink", "link_has_one_holder"),
        migrations.AddField(
            "PrivateLink",
            "heat",
            models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="link",
                to="league.heat",
            ),
        ),
        migrations.RunPython(to_main_heats, to_rounds),
        migrations.RemoveField("PrivateLink", "round"),
        migrations.AddConstraint(
            "PrivateLink",
            models.CheckConstraint(
                condition=models.Q(player__isnull=True, heat__isnull=False)
                | models.Q(player__isnull=False, heat__isnull=True),
                name="link_has_one_holder",
            ),
        ),
    ]
