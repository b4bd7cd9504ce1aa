"""Ratings and records now keep what they need to resume, so both are worked out again."""

from typing import Any

from django.db import migrations, models

import eventlog.fields


def mark_stale(apps: Any, schema_editor: Any) -> None:
    if apps.get_model("duellists", "ResultLine").objects.exists():
        marks = apps.get_model("eventlog", "StaleMark").objects
        for summary in ("ratings", "records"):
            marks.create(summary=summary, key="site")


class Migration(migrations.Migration):
    dependencies = [("duellists", "0009_former_players"), ("eventlog", "0002_changes_in_marks")]

    operations = [
        migrations.DeleteModel(name="Best"),
        migrations.CreateModel(
            name="PersonalBests",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("scope", eventlog.fields.KeyField()),
                ("data", models.BinaryField()),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="RecordPart",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("scope", eventlog.fields.KeyField()),
                ("data", models.BinaryField()),
                ("is_outline", models.BooleanField()),
                ("category", eventlog.fields.KeyField()),
                ("statistic", eventlog.fields.KeyField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_outline", True)),
                        fields=["category", "statistic"],
                        name="record_outlines",
                    )
                ],
            },
        ),
        migrations.RunPython(mark_stale, migrations.RunPython.noop),
    ]
