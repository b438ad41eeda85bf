from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0011_adopted_demos_and_erasures"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="season",
            options={
                "ordering": ("position", "pk"),
                "verbose_name": "season",
                "verbose_name_plural": "seasons",
            },
        ),
        migrations.AddField(
            model_name="heat",
            name="ends_round",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="season",
            name="is_placed_by_hand",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="season",
            name="position",
            field=models.PositiveIntegerField(default=1, editable=False),
        ),
    ]
