import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("league", "0016_sheet_answers")]

    operations = [
        migrations.RenameModel("Letter", "QueuedEmail"),
        migrations.RenameModel("Tally", "ThrottleCounter"),
        migrations.AlterModelOptions("ThrottleCounter", {}),
        migrations.AlterField(
            "QueuedEmail",
            "invitation",
            models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="queued_email",
                to="league.invitation",
            ),
        ),
    ]
