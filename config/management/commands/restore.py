import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.db import transaction

from config.backups import restore
from eventlog.management.base import SiteCommand
from eventlog.management.files import replacing
from rules_engine.text import counted


class Command(SiteCommand):
    help = "Restore a file from backup into an empty site, before starting it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        with options["file"].open("rb") as file, transaction.atomic():
            with self.progress_bars() as progress:
                total, key = restore(file, progress)
            with replacing(settings.HOME / "secret_key") as kept:
                kept.write(key.encode())
        self.note(f"Restored {counted(total, 'event')}, with the accounts and the secret key.")
        if os.environ.get("DUELMASTER_SECRET_KEY", "") not in ("", key):
            self.note("DUELMASTER_SECRET_KEY is another key. Unset it, or no old token will work.")
