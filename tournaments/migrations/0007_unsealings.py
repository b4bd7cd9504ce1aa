import django.db.models.deletion
from django.db import migrations, models

import eventlog.fields


class Migration(migrations.Migration):
    dependencies = [
        ("duellists", "0008_rating_model"),
        ("tournaments", "0006_overturned_protests"),
    ]

    operations = [
        migrations.CreateModel(
            name="Unsealing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("contest", eventlog.fields.KeyField(db_index=True)),
                ("account", eventlog.fields.KeyField(db_index=True)),
                ("reason", models.TextField()),
                ("position", models.BigIntegerField()),
                ("unsealed_at", eventlog.fields.KeyField()),
                ("sealed_at", eventlog.fields.KeyField()),
                (
                    "championship",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.championship",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="duellists.club",
                    ),
                ),
                (
                    "duel",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.duel",
                    ),
                ),
                (
                    "duellist",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="duellists.duellist",
                    ),
                ),
            ],
            options={
                "ordering": ("position",),
            },
        ),
    ]
