"""Protests follow their rulings, and strikes their merges. Rows that this moves are made again.

So are those with a ruleset, which a form could write otherwise than a replay does.
"""

from typing import Any

from django.db import migrations, models
from django.db.models import Q


def mark_streams(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("tournaments", name).objects

    striking = rows("Ruling").filter(struck=True).values("stream")
    outdated = {
        "championship": rows("Championship").filter(programme_json__contains='"ruleset"'),
        "duel": rows("Duel").filter(
            ~Q(ruleset_json="") | Q(championship__in=striking) | Q(firsts__gt=1)
        ),
        "protest": rows("Protest").exclude(ruling=None),
    }
    mark = apps.get_model("eventlog", "StaleMark")
    mark.objects.bulk_create(
        mark(summary="projection", key=f"{kind}:{id}")
        for kind, found in outdated.items()
        for id in found.values_list("id", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_column_choices"), ("eventlog", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="protest", name="overturned_by", field=models.IntegerField(null=True)
        ),
        migrations.AlterField(
            model_name="protest",
            name="status",
            field=models.TextField(
                choices=[
                    ("open", "Open"),
                    ("upheld", "Upheld"),
                    ("dismissed", "Dismissed"),
                    ("overturned", "Overturned"),
                ]
            ),
        ),
        migrations.RunPython(mark_streams, migrations.RunPython.noop),
    ]
