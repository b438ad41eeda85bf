from contextlib import suppress

from django.apps.registry import Apps
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from engine import load_board, par
from engine.words import Refusal


def work_out_pars(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    circuits = apps.get_model("league", "Circuit").objects.using(editor.connection.alias)
    for board in set(circuits.exclude(board="").values_list("board", flat=True)):
        # A board with no safe lap has no par.
        with suppress(Refusal):
            circuits.filter(board=board).update(board_par=round(par(load_board(board)), 4))


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0007_accounts"),
    ]

    operations = [
        migrations.AddField(
            model_name="circuit",
            name="board_par",
            field=models.FloatField(
                editable=False,
                help_text="Worked out from the board, for hard tyres in the dry.",
                null=True,
                validators=[MinValueValidator(1), MaxValueValidator(9999)],
                verbose_name="par",
            ),
        ),
        migrations.AddField(
            model_name="circuit",
            name="typed_par",
            field=models.FloatField(
                blank=True,
                help_text="The qualifying total to expect on hard tyres in the dry, such as 15.2.",
                null=True,
                validators=[MinValueValidator(1), MaxValueValidator(9999)],
                verbose_name="par",
            ),
        ),
        migrations.RunPython(work_out_pars, migrations.RunPython.noop),
    ]
