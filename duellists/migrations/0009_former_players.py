import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import eventlog.fields


def find_former_players(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("eventlog", "StoredEvent").objects.order_by("position")
    former = apps.get_model("duellists", "FormerPlayer").objects
    approved = set()
    for event in events.filter(type__in=["duellist.claim_approved", "duellist.claim_ended"]):
        duellist, account = event.stream.partition(":")[2], json.loads(event.payload)["account"]
        if event.type == "duellist.claim_approved":
            approved.add((duellist, account))
        elif (duellist, account) in approved:
            approved.remove((duellist, account))
            former.create(duellist_id=duellist, account=account, ended=event.position)


class Migration(migrations.Migration):
    dependencies = [
        ("duellists", "0008_rating_model"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", eventlog.fields.KeyField(db_index=True)),
                ("ended", models.BigIntegerField()),
                (
                    "duellist",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="duellists.duellist",
                    ),
                ),
            ],
        ),
        migrations.RunPython(find_former_players, migrations.RunPython.noop),
    ]
