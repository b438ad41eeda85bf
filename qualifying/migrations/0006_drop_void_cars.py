from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("qualifying", "0005_fill_in_facts"),
    ]

    operations = [
        migrations.RemoveField(model_name="lap", name="void_engine"),
        migrations.RemoveField(model_name="lap", name="void_tyres"),
    ]
