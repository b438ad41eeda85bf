import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("league", "0008_par"),
    ]

    operations = [
        migrations.CreateModel(
            name="CircuitBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.TextField()),
                ("weather_table", models.TextField(blank=True)),
                ("rules", models.JSONField()),
                ("seed", models.CharField(max_length=64)),
                ("races", models.PositiveIntegerField()),
                ("cars", models.PositiveSmallIntegerField()),
                ("laps", models.PositiveSmallIntegerField()),
                ("races_done", models.PositiveIntegerField(default=0)),
                ("tally", models.JSONField(default=dict)),
                ("failed", models.BooleanField(default=False)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "circuit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.circuit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Chunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.PositiveIntegerField()),
                ("last", models.PositiveIntegerField()),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chunks",
                        to="batches.circuitbatch",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="circuitbatch",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at", None)),
                fields=("circuit",),
                name="one_batch_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="chunk",
            constraint=models.UniqueConstraint(fields=("batch", "first"), name="chunk_once"),
        ),
    ]
