"""Rounds such as "2nd Round" now go by their names, so what follows from their order is stale."""

from typing import Any

from django.db import migrations

from rules_engine.core.round_names import order_of, round_number


def mark_stale(apps: Any, schema_editor: Any) -> None:
    labels: dict[str, dict[str, None]] = {}
    duels = apps.get_model("tournaments", "Duel").objects.exclude(championship=None)
    for championship, label in duels.order_by("opened").values_list("championship", "round"):
        labels.setdefault(championship, {})[label] = None
    marks = [("standings", id) for id, rounds in labels.items() if _may_move(list(rounds))]
    if marks:
        marks += [(summary, "site") for summary in ("ratings", "records", "boards")]
    model = apps.get_model("eventlog", "StaleMark")
    model.objects.bulk_create(model(summary=summary, key=key) for summary, key in marks)


def _may_move(labels: list[str]) -> bool:
    named = [label for label in labels if not label.isdecimal()]
    return any(map(round_number, named)) or order_of(named) != list(range(len(named)))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_mobility_kill_rule"), ("eventlog", "0001_initial")]

    operations = [migrations.RunPython(mark_stale, migrations.RunPython.noop)]
