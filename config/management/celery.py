import os
import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from eventlog.management.base import SiteCommand


class CeleryCommand(SiteCommand):
    celery_arguments: tuple[str, ...]

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("Set REDIS_URL. With no broker, serve does this work itself.")
        # A fresh process: Celery forks, and a database connection must not be inherited.
        command = [sys.executable, "-m", "celery", "--app=config", *self.celery_arguments]
        # As in every other command. Checking would import each page, which no task needs.
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        os.execv(sys.executable, command)
