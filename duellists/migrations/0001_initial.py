import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import eventlog.fields
import eventlog.streams


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Account",
            fields=[
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "id",
                    eventlog.fields.KeyField(
                        default=eventlog.streams.new_id,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=50,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                    ),
                ),
                ("username_key", eventlog.fields.KeyField(editable=False, unique=True)),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail")),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("is_superuser", models.BooleanField(default=False, verbose_name="administrator")),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Duellist",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("slug", eventlog.fields.KeyField(unique=True)),
                ("name", models.TextField()),
                ("sort_name", eventlog.fields.KeyField()),
                ("version", models.IntegerField()),
                ("former_names", models.TextField()),
                ("moving_to", eventlog.fields.KeyField(db_index=True, null=True)),
                ("former_clubs_json", models.TextField()),
                ("merged_into", eventlog.fields.KeyField(null=True)),
                ("hidden", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ("sort_name", "slug"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", eventlog.fields.KeyField(primary_key=True, serialize=False)),
                ("slug", eventlog.fields.KeyField(unique=True)),
                ("name", models.TextField()),
                ("sort_name", eventlog.fields.KeyField()),
                ("version", models.IntegerField()),
                ("town", models.TextField()),
                ("about", models.TextField()),
                ("campaign", models.BooleanField()),
                ("clone_cost", models.TextField()),
            ],
            options={
                "ordering": ("sort_name", "slug"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    eventlog.fields.KeyField(
                        default=eventlog.streams.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("club", eventlog.fields.KeyField(db_index=True)),
                ("role", eventlog.fields.KeyField()),
                ("invited_by", eventlog.fields.KeyField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("accepted_by", eventlog.fields.KeyField(default="")),
            ],
            options={
                "ordering": ("created_at", "id"),
            },
        ),
        migrations.CreateModel(
            name="CharacterRow",
            fields=[
                (
                    "duellist",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="character",
                        serialize=False,
                        to="duellists.duellist",
                    ),
                ),
                ("carried_json", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="HiddenName",
            fields=[
                (
                    "duellist",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="hidden_name",
                        serialize=False,
                        to="duellists.duellist",
                    ),
                ),
                ("slug", eventlog.fields.KeyField(unique=True)),
                ("names", models.TextField()),
                ("clubs", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "duellist",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="duellists.duellist",
                    ),
                ),
                ("scope", eventlog.fields.KeyField()),
                ("value", models.IntegerField()),
                ("duels", models.IntegerField()),
                ("history_json", models.TextField()),
                ("years_json", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Best",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scope", eventlog.fields.KeyField()),
                ("category", models.TextField()),
                ("statistic", models.TextField()),
                ("value", models.TextField()),
                ("year", models.IntegerField(null=True)),
                ("duel", eventlog.fields.KeyField(null=True)),
                ("last_duel", eventlog.fields.KeyField(null=True)),
                ("holders", models.IntegerField()),
                ("order", models.IntegerField(db_index=True)),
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
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", eventlog.fields.KeyField(db_index=True)),
                ("approved", models.BooleanField()),
                (
                    "duellist",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="claims",
                        to="duellists.duellist",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="duellist",
            name="club",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="duellists",
                to="duellists.club",
            ),
        ),
        migrations.CreateModel(
            name="ClubRole",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", eventlog.fields.KeyField(db_index=True)),
                ("role", eventlog.fields.KeyField()),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="roles",
                        to="duellists.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ResultLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("duel", eventlog.fields.KeyField(db_index=True)),
                ("kind", models.TextField()),
                ("played_on", models.DateField(null=True)),
                ("place", models.IntegerField(null=True)),
                ("status", models.TextField()),
                ("half_wins", models.IntegerField()),
                ("score", models.TextField(null=True)),
                ("team", models.TextField()),
                ("shots", models.IntegerField(null=True)),
                ("hits", models.IntegerField(null=True)),
                ("kills", models.IntegerField(null=True)),
                ("combatants_killed", models.IntegerField(null=True)),
                ("died", models.BooleanField(null=True)),
                ("expelled", models.BooleanField(default=False)),
                ("championship", eventlog.fields.KeyField(db_index=True, null=True)),
                ("club", eventlog.fields.KeyField(db_index=True)),
                ("division", models.TextField(default="")),
                ("arena", models.TextField(default="")),
                ("deeds_json", models.TextField(default="")),
                ("depth_json", models.TextField(default="")),
                ("round", models.TextField(default="")),
                ("stage", models.IntegerField(null=True)),
                ("opened", models.BigIntegerField()),
                ("order", models.IntegerField()),
                (
                    "duellist",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="results",
                        to="duellists.duellist",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_year", models.IntegerField(null=True)),
                ("duels", models.IntegerField()),
                ("half_wins", models.IntegerField()),
                ("deaths", models.IntegerField()),
                ("vehicle_kills", models.BigIntegerField()),
                ("duel_deaths", models.IntegerField()),
                ("sp_duels", models.IntegerField()),
                ("shots", models.BigIntegerField()),
                ("hits", models.BigIntegerField()),
                ("tha_duels", models.IntegerField()),
                ("combatants_killed", models.BigIntegerField()),
                ("cka_duels", models.IntegerField()),
                ("year", models.IntegerField(null=True)),
                ("club", eventlog.fields.KeyField(db_index=True)),
                ("division", eventlog.fields.KeyField()),
                ("championship", eventlog.fields.KeyField(null=True)),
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
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    eventlog.fields.KeyField(
                        default=eventlog.streams.new_id, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("created_at", "id"),
            },
        ),
        migrations.CreateModel(
            name="Career",
            fields=[
                ("first_year", models.IntegerField(null=True)),
                ("duels", models.IntegerField()),
                ("half_wins", models.IntegerField()),
                ("deaths", models.IntegerField()),
                ("vehicle_kills", models.BigIntegerField()),
                ("duel_deaths", models.IntegerField()),
                ("sp_duels", models.IntegerField()),
                ("shots", models.BigIntegerField()),
                ("hits", models.BigIntegerField()),
                ("tha_duels", models.IntegerField()),
                ("combatants_killed", models.BigIntegerField()),
                ("cka_duels", models.IntegerField()),
                (
                    "duellist",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="career",
                        serialize=False,
                        to="duellists.duellist",
                    ),
                ),
                ("wp", models.FloatField(null=True)),
                ("sp", models.FloatField(null=True)),
                ("tha", models.FloatField(null=True)),
                ("cka", models.FloatField(null=True)),
            ],
            options={
                "indexes": [
                    eventlog.fields.HighestFirst(fields=["duels"], name="career_by_duels"),
                    eventlog.fields.HighestFirst(fields=["half_wins"], name="career_by_half_wins"),
                    eventlog.fields.HighestFirst(
                        fields=["vehicle_kills"], name="career_by_vehicle_kills"
                    ),
                    eventlog.fields.HighestFirst(fields=["wp"], name="career_by_wp"),
                    eventlog.fields.HighestFirst(fields=["sp"], name="career_by_sp"),
                    eventlog.fields.HighestFirst(fields=["tha"], name="career_by_tha"),
                    eventlog.fields.HighestFirst(fields=["cka"], name="career_by_cka"),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="duellist",
            index=models.Index(
                fields=["sort_name", "slug", "merged_into", "id"], name="duellist_by_name"
            ),
        ),
        migrations.AddIndex(
            model_name="duellist",
            index=models.Index(fields=["club", "merged_into"], name="duellists_of_clubs"),
        ),
        migrations.AddIndex(
            model_name="duellist",
            index=models.Index(
                condition=models.Q(("merged_into__isnull", False)),
                fields=["id", "merged_into"],
                name="merged_duellists",
            ),
        ),
        migrations.AddIndex(
            model_name="resultline",
            index=models.Index(
                condition=models.Q(("expelled", True)), fields=["duellist"], name="expulsions"
            ),
        ),
        migrations.AddIndex(
            model_name="resultline",
            index=models.Index(fields=["-opened", "order"], name="newest_results"),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(fields=["championship", "year"], name="tally_by_season"),
        ),
    ]
