"""Duels that were removed before there were tombstones are given theirs."""

from typing import Any

from django.db import migrations, models

from eventlog.fields import KeyField


def mark_removed_duels(apps: Any, schema_editor: Any) -> None:
    removed = apps.get_model("tournaments", "RemovedDuel").objects.values_list("id", flat=True)
    mark = apps.get_model("eventlog", "StaleMark")
    mark.objects.bulk_create(mark(summary="projection", key=f"duel:{id}") for id in removed)


class Migration(migrations.Migration):
    dependencies = [
        ("duellists", "0011_merge_requests"),
        ("tournaments", "0001_initial"),
        ("eventlog", "0002_changes_in_marks"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tombstone",
            fields=[
                ("id", KeyField(primary_key=True, serialize=False)),
                ("kind", KeyField()),
                ("stream", KeyField(db_index=True)),
                ("club", KeyField(db_index=True)),
                ("championship", KeyField(db_index=True, null=True)),
                ("duellist", KeyField(null=True)),
                ("name", models.TextField()),
                ("along_with", KeyField(db_index=True)),
                ("organizers", KeyField(default="")),
                ("position", models.BigIntegerField()),
                ("recorded_at", KeyField()),
                ("actor", KeyField()),
            ],
            options={"ordering": ("-position",)},
        ),
        migrations.RunPython(mark_removed_duels, migrations.RunPython.noop),
    ]
