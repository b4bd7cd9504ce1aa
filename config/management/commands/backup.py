from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.backups import back_up
from eventlog.management.base import SiteCommand
from eventlog.management.files import replacing_backup
from rules_engine.text import counted


class Command(SiteCommand):
    help = "Write the whole site, with its accounts and secret key, to a zip file. Keep it private."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        with replacing_backup(options["file"]) as file, self.progress_bars() as progress:
            total = back_up(file, progress)
        self.note(f"Backed up {counted(total, 'event')}, with the accounts and the secret key.")
