"""Ratings come from another model now, so they are stale, and so are the boards that rank them."""

from typing import Any

from django.db import migrations


def mark_stale(apps: Any, schema_editor: Any) -> None:
    if apps.get_model("duellists", "ResultLine").objects.exists():
        marks = apps.get_model("eventlog", "StaleMark").objects
        for summary in ("ratings", "boards"):
            marks.create(summary=summary, key="site")


class Migration(migrations.Migration):
    dependencies = [("duellists", "0007_issued_links"), ("eventlog", "0001_initial")]

    operations = [migrations.RunPython(mark_stale, migrations.RunPython.noop)]
