import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import eventlog.fields
import eventlog.streams


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("duellists", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportJob",
            fields=[
                (
                    "id",
                    eventlog.fields.KeyField(
                        default=eventlog.streams.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("account", eventlog.fields.KeyField(db_index=True)),
                ("club", eventlog.fields.KeyField()),
                ("championship", models.TextField()),
                ("filename", models.TextField()),
                ("rule_json", models.TextField(default="null")),
                ("sheet", models.TextField(default="results")),
                ("scale_json", models.TextField(default="null")),
                ("options_json", models.TextField(default="{}")),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("checking", "Checking"),
                            ("ready", "Ready"),
                            ("saving", "Saving"),
                            ("done", "Done"),
                            ("refused", "Refused"),
                        ],
                        db_index=True,
                        default="checking",
                    ),
                ),
                ("stage", models.TextField(default="Waiting to start")),
                ("percent", models.IntegerField(default=0)),
                ("preview_json", models.TextField(default="{}")),
                ("outdated", models.BooleanField(default=False)),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("heartbeat", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ("-queued_at", "id"),
            },
        ),
        migrations.CreateModel(
            name="RemovedDuel",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("championship", eventlog.fields.KeyField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    eventlog.fields.KeyField(
                        default=eventlog.streams.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("club", eventlog.fields.KeyField(db_index=True)),
                ("championship", eventlog.fields.KeyField(db_index=True)),
                ("account", eventlog.fields.KeyField(db_index=True)),
                ("duellist", eventlog.fields.KeyField()),
                ("sheet_json", models.TextField()),
                ("note", models.TextField()),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("status", models.TextField(default="waiting")),
                ("answered_at", models.DateTimeField(null=True)),
                ("reason", models.TextField(default="")),
                ("duel", eventlog.fields.KeyField(default="")),
                ("amended", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ("-sent_at", "id"),
            },
        ),
        migrations.CreateModel(
            name="ScoringPass",
            fields=[
                (
                    "id",
                    eventlog.fields.KeyField(
                        default=eventlog.streams.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("duel", eventlog.fields.KeyField(db_index=True)),
                ("issued_by", eventlog.fields.KeyField()),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "ordering": ("expires_at", "id"),
            },
        ),
        migrations.CreateModel(
            name="Club",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("duellists.club",),
        ),
        migrations.CreateModel(
            name="Application",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("championship", eventlog.fields.KeyField()),
                ("name", models.TextField()),
                ("key", eventlog.fields.KeyField()),
                ("made_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ("id",),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("championship", "key"), name="one_application_a_name"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="BoardPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scope", eventlog.fields.KeyField()),
                ("year", models.IntegerField()),
                ("division", eventlog.fields.KeyField()),
                ("statistic", eventlog.fields.KeyField()),
                ("part", models.IntegerField()),
                ("rungs_json", models.TextField()),
                ("counted_json", models.TextField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["part", "year", "division", "statistic"], name="board_parts"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Championship",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("slug", eventlog.fields.KeyField(unique=True)),
                ("name", models.TextField()),
                ("sort_name", eventlog.fields.KeyField()),
                ("version", models.IntegerField()),
                ("about", models.TextField()),
                ("rule_json", models.TextField()),
                ("programme_json", models.TextField()),
                ("phase", models.TextField()),
                ("options_wait", models.BooleanField(default=False)),
                ("opened", models.BigIntegerField(db_index=True)),
                ("closed", models.BigIntegerField(db_index=True, null=True)),
                ("fingerprint", models.TextField()),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="championships",
                        to="duellists.club",
                    ),
                ),
            ],
            options={
                "ordering": ("-opened",),
            },
        ),
        migrations.CreateModel(
            name="Circuit",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("slug", eventlog.fields.KeyField(unique=True)),
                ("name", models.TextField()),
                ("sort_name", eventlog.fields.KeyField()),
                ("version", models.IntegerField()),
                ("about", models.TextField()),
                ("rule_json", models.TextField()),
                ("opened", models.BigIntegerField(db_index=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="circuits",
                        to="duellists.club",
                    ),
                ),
            ],
            options={
                "ordering": ("-opened",),
            },
        ),
        migrations.CreateModel(
            name="CircuitLeg",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order", models.IntegerField()),
                ("tier", models.TextField()),
                ("weight", models.TextField()),
                (
                    "championship",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="circuit_legs",
                        to="tournaments.championship",
                    ),
                ),
                (
                    "circuit",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="legs",
                        to="tournaments.circuit",
                    ),
                ),
            ],
            options={
                "ordering": ("order",),
            },
        ),
        migrations.CreateModel(
            name="Duel",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("slug", eventlog.fields.KeyField(unique=True)),
                ("name", models.TextField()),
                ("sort_name", eventlog.fields.KeyField()),
                ("version", models.IntegerField()),
                ("round", models.TextField()),
                ("played_on", models.DateField(null=True)),
                ("kind", models.TextField()),
                ("division", models.TextField(default="")),
                ("arena", models.TextField(default="")),
                ("entrants", models.IntegerField()),
                ("firsts", models.IntegerField()),
                ("opened", models.BigIntegerField()),
                ("scale_name", models.TextField(default="")),
                ("ruleset_json", models.TextField(default="")),
                ("is_open", models.BooleanField(default=False)),
                ("voided_by", models.IntegerField(null=True)),
                ("flagged", models.BooleanField()),
                ("tied", models.BooleanField()),
                ("has_removal", models.BooleanField(default=False)),
                ("identity", eventlog.fields.KeyField()),
                ("former_identities_json", models.TextField()),
                (
                    "championship",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="duels",
                        to="tournaments.championship",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="duels",
                        to="duellists.club",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="duellists.duellist",
                    ),
                ),
            ],
            options={
                "ordering": ("-opened",),
            },
        ),
        migrations.CreateModel(
            name="GarageDesign",
            fields=[
                ("design_json", models.TextField()),
                ("version", models.IntegerField()),
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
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
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="HeldTap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("duel", eventlog.fields.KeyField()),
                ("tap", eventlog.fields.KeyField()),
                ("body_json", models.TextField()),
                ("arrived_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("settled", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ("id",),
                "constraints": [
                    models.UniqueConstraint(fields=("duel", "tap"), name="one_held_tap")
                ],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="tournaments.importjob",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Protest",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("entry", models.IntegerField(null=True)),
                ("typed_grounds", models.TextField()),
                ("account", eventlog.fields.KeyField(db_index=True)),
                (
                    "status",
                    models.TextField(
                        choices=[("open", "Open"), ("upheld", "Upheld"), ("dismissed", "Dismissed")]
                    ),
                ),
                ("ruling", models.IntegerField(null=True)),
                ("typed_dismissal", models.TextField()),
                ("opened", models.BigIntegerField()),
                ("lodged_at", models.TextField()),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="protests",
                        to="duellists.club",
                    ),
                ),
                (
                    "duel",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="protests",
                        to="tournaments.duel",
                    ),
                ),
                (
                    "duellist",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="protests",
                        to="duellists.duellist",
                    ),
                ),
            ],
            options={
                "ordering": ("-opened",),
            },
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                ("number", models.IntegerField(primary_key=True, serialize=False)),
                ("kind", models.TextField()),
                ("stream", eventlog.fields.KeyField(db_index=True)),
                ("entry", models.IntegerField(null=True)),
                ("struck", models.BooleanField()),
                ("wording", models.TextField()),
                ("typed_reason", models.TextField()),
                ("overturns", models.IntegerField(null=True)),
                ("overturned_by", models.IntegerField(null=True)),
                ("official", eventlog.fields.KeyField()),
                ("by_entrant", models.BooleanField()),
                ("upholds_protest", models.BooleanField()),
                ("position", models.BigIntegerField()),
                ("recorded_at", models.TextField()),
                (
                    "championship",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="rulings",
                        to="tournaments.championship",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="rulings",
                        to="duellists.club",
                    ),
                ),
                (
                    "duel",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="rulings",
                        to="tournaments.duel",
                    ),
                ),
                (
                    "duellist",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="duellists.duellist",
                    ),
                ),
            ],
            options={
                "ordering": ("-number",),
            },
        ),
        migrations.CreateModel(
            name="RulingParty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stream", eventlog.fields.KeyField(db_index=True)),
                (
                    "duellist",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="duellists.duellist",
                    ),
                ),
                (
                    "ruling",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.ruling",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="ruling",
            name="parties",
            field=models.ManyToManyField(
                related_name="rulings", through="tournaments.RulingParty", to="duellists.duellist"
            ),
        ),
        migrations.CreateModel(
            name="Sponsor",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("slug", eventlog.fields.KeyField(unique=True)),
                ("name", models.TextField()),
                ("sort_name", eventlog.fields.KeyField()),
                ("version", models.IntegerField()),
                ("about", models.TextField()),
                ("terms_json", models.TextField()),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="sponsors",
                        to="duellists.club",
                    ),
                ),
            ],
            options={
                "ordering": ("sort_name", "slug"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Contract",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("source", eventlog.fields.KeyField(null=True)),
                ("accepted", models.BooleanField(null=True)),
                ("ended", models.BooleanField()),
                ("state_json", models.TextField()),
                ("opened", models.BigIntegerField()),
                (
                    "championship",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.championship",
                    ),
                ),
                (
                    "duellist",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="contracts",
                        to="duellists.duellist",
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
                    "sponsor",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="contracts",
                        to="tournaments.sponsor",
                    ),
                ),
            ],
            options={
                "ordering": ("-opened",),
            },
        ),
        migrations.CreateModel(
            name="Backing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.TextField()),
                ("target", eventlog.fields.KeyField(db_index=True)),
                ("option", models.BooleanField()),
                ("order", models.IntegerField()),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="duellists.club",
                    ),
                ),
                (
                    "duellist",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="duellists.duellist",
                    ),
                ),
                (
                    "championship",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.championship",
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
                    "sponsor",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="backings",
                        to="tournaments.sponsor",
                    ),
                ),
            ],
            options={
                "ordering": ("sponsor__sort_name", "sponsor_id", "-order"),
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("team", models.TextField()),
                ("rank", models.IntegerField(null=True)),
                ("points", models.TextField()),
                ("decided_by", models.TextField()),
                ("status", models.TextField()),
                ("duels", models.IntegerField()),
                ("wins", models.TextField()),
                ("kills", models.BigIntegerField(null=True)),
                ("lines_json", models.TextField()),
                ("purse", models.TextField(default="")),
                ("fee", models.TextField(default="")),
                (
                    "championship",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="standings",
                        to="tournaments.championship",
                    ),
                ),
                (
                    "duellist",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="standings",
                        to="duellists.duellist",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("design_json", models.TextField()),
                ("version", models.IntegerField()),
                ("check_in", eventlog.fields.KeyField(db_index=True)),
                ("division", models.TextField()),
                ("car", models.TextField()),
                ("note", models.TextField()),
                ("replaced_json", models.TextField()),
                (
                    "championship",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tournaments.championship",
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
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(fields=["opened", "sort_name"], name="duel_by_age"),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(
                condition=models.Q(("is_open", True)), fields=["opened"], name="open_duels"
            ),
        ),
        migrations.AddConstraint(
            model_name="duel",
            constraint=models.UniqueConstraint(
                fields=("championship", "identity"), name="one_duel_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="contract",
            constraint=models.UniqueConstraint(
                fields=("source", "sponsor", "duellist"), name="an_option_is_used_once"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                condition=models.Q(("rank", 1)), fields=["duellist", "championship"], name="firsts"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                condition=models.Q(("rank", 1)),
                fields=["championship", "duellist"],
                name="champions",
            ),
        ),
    ]
