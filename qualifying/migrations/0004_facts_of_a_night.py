from django.db import migrations, models

TYRES = [("hard", "Hard"), ("soft", "Soft"), ("wet", "Wet")]


class Migration(migrations.Migration):
    dependencies = [
        ("qualifying", "0003_web_races"),
    ]

    operations = [
        migrations.AddField(
            model_name="gridslot",
            name="time",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="lap",
            name="tyres",
            field=models.CharField(choices=TYRES, default="hard", max_length=4),
        ),
        migrations.AddField(
            model_name="lap",
            name="engine",
            field=models.PositiveSmallIntegerField(default=3),
        ),
        migrations.AddField(
            model_name="lap",
            name="debris_met",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="runner",
            name="runs_late",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="runner",
            name="tap_keys",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="session",
            name="own_grid_edition",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
