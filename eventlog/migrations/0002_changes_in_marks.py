from django.db import migrations

import eventlog.fields


class Migration(migrations.Migration):
    dependencies = [
        ("eventlog", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="stalemark",
            name="change",
            field=eventlog.fields.KeyField(db_default=""),
        ),
    ]
