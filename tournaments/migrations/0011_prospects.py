"""A league's table now says who can still win, so those of open championships are stale."""

from typing import Any

from django.db import migrations, models


def mark_stale(apps: Any, schema_editor: Any) -> None:
    running = apps.get_model("tournaments", "Championship").objects.filter(closed=None)
    planned = running.filter(programme_json__contains='"stages"').values_list("id", flat=True)
    model = apps.get_model("eventlog", "StaleMark")
    model.objects.bulk_create(model(summary="standings", key=id) for id in planned)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0010_players_of_sign_ups")]

    operations = [
        migrations.AddField(
            model_name="standing",
            name="prospect_json",
            field=models.TextField(default=""),
        ),
        migrations.RunPython(mark_stale, migrations.RunPython.noop),
    ]
