import django.utils.timezone
from django.db import migrations, models

import eventlog.fields


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0015_events_but_plays"),
    ]

    operations = [
        migrations.CreateModel(
            name="AskedAddress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", eventlog.fields.KeyField(db_index=True)),
                (
                    "asked_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
        ),
    ]
