"""Leaderboards are stored in another form, so they are ranked again."""

from typing import Any

from django.db import migrations, models

import eventlog.fields


def mark_stale(apps: Any, schema_editor: Any) -> None:
    if apps.get_model("duellists", "Tally").objects.exists():
        apps.get_model("eventlog", "StaleMark").objects.create(summary="boards", key="site")


class Migration(migrations.Migration):
    dependencies = [("duellists", "0010_resumable_summaries"), ("tournaments", "0007_unsealings")]

    operations = [
        migrations.DeleteModel(name="BoardPart"),
        migrations.CreateModel(
            name="BoardEntry",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("scope", eventlog.fields.KeyField()),
                ("data", models.BinaryField()),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="BoardPart",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("scope", eventlog.fields.KeyField()),
                ("data", models.BinaryField()),
                ("is_outline", models.BooleanField()),
                ("year", models.IntegerField()),
                ("division", eventlog.fields.KeyField()),
                ("statistic", eventlog.fields.KeyField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_outline", True)),
                        fields=["year", "division", "statistic"],
                        name="board_outlines",
                    )
                ],
            },
        ),
        migrations.RunPython(mark_stale, migrations.RunPython.noop),
    ]
