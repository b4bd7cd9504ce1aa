import django.db.models.functions.datetime
from django.db import migrations, models

import eventlog.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Counter",
            fields=[
                ("name", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("value", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Head",
            fields=[
                ("stream", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("version", models.IntegerField()),
                ("hash", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("command", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("request", models.TextField()),
                ("answer", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("summary", eventlog.fields.KeyField()),
                ("key", eventlog.fields.KeyField()),
                ("position", models.BigIntegerField()),
                ("edition", models.BigIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("summary", "key"), name="one_publication")
                ],
            },
        ),
        migrations.CreateModel(
            name="StaleMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("summary", eventlog.fields.KeyField()),
                ("key", eventlog.fields.KeyField()),
                (
                    "marked_at",
                    models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["summary", "key"], name="stale_by_key")],
            },
        ),
        migrations.CreateModel(
            name="StoredEvent",
            fields=[
                ("position", eventlog.fields.RowNumberField(primary_key=True, serialize=False)),
                ("stream", eventlog.fields.KeyField()),
                ("version", models.IntegerField()),
                ("type", models.TextField()),
                ("schema", models.IntegerField()),
                ("actor", models.TextField()),
                ("recorded_at", models.TextField()),
                ("payload", models.TextField()),
                ("command", models.TextField()),
                ("salt", models.TextField()),
                ("digest", models.TextField()),
                ("hash", models.TextField()),
            ],
            options={
                "verbose_name": "event",
                "db_table": "eventlog_event",
                "constraints": [
                    models.UniqueConstraint(fields=("stream", "version"), name="one_version")
                ],
            },
        ),
    ]
