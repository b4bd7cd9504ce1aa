from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class EventlogConfig(AppConfig):
    name = "eventlog"
    verbose_name = "Log"

    def ready(self) -> None:
        post_migrate.connect(_prepare_database, sender=self)


def _prepare_database(**kwargs: Any) -> None:
    from eventlog import counters, rebuilding, triggers

    if triggers.log_exists():
        triggers.install()
        counters.create()
        if _is_fully_migrated():
            rebuilding.rebuild_marked()
        # A new release may draw the same data differently.
        counters.advance(counters.EPOCH)


def _is_fully_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
