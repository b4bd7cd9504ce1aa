import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection, transaction

from eventlog.backups.zips import restore
from eventlog.files import has_contents, replacing
from eventlog.management.base import SiteCommand
from eventlog.running import require_stopped
from rules_engine.core.text import counted


class Command(SiteCommand):
    help = "Restore a file from backup into an empty site, before starting it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        # It would go on signing tokens, and writing backups, with the key that this replaces.
        require_stopped("Stop it before you restore a backup.")
        with options["file"].open("rb") as file, transaction.atomic():
            with self.progress_bars() as progress:
                total, key = restore(file, progress)
            _spare_another_site(key)
            with replacing(settings.HOME / "secret_key") as kept:
                kept.write(key.encode())
        self.note(f"Restored {counted(total, 'event')}, with the accounts and the secret key.")
        if os.environ.get("DUELMASTER_SECRET_KEY", "") not in ("", key):
            self.note("DUELMASTER_SECRET_KEY is another key. Unset it, or no old token will work.")


def _spare_another_site(key: str) -> None:
    """With DATABASE_URL set, the folder's key may belong to a SQLite site that is still there."""
    database, key_file = settings.HOME / "db.sqlite3", settings.HOME / "secret_key"
    if str(database) == str(connection.settings_dict["NAME"]):
        return
    in_use = has_contents(database) and has_contents(key_file)
    if in_use and key_file.read_text().strip() != key:
        raise CommandError(
            f"{settings.HOME} holds another site and its key. Set DUELMASTER_HOME to a new folder."
        )
