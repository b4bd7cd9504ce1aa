from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class EventlogConfig(AppConfig):
    name = "eventlog"
    verbose_name = "Log"

    def ready(self) -> None:
        post_migrate.connect(_prepare_database, sender=self)


def _prepare_database(**kwargs: Any) -> None:
    from eventlog import counters, triggers

    if triggers.log_exists():
        triggers.install()
        counters.create()
        # A new release may draw the same data differently.
        counters.advance(counters.EPOCH)
