from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from eventlog.backups.zips import back_up, is_earlier_backup, site_is_empty
from eventlog.files import EMPTY_SITE, replacing_copy
from eventlog.management.base import SiteCommand
from rules_engine.core.text import counted


class Command(SiteCommand):
    help = "Write the whole site, with its accounts and secret key, to a zip file. Keep it private."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        if site_is_empty():
            raise CommandError(EMPTY_SITE)
        with (
            replacing_copy(options["file"], "backup", is_earlier_backup) as file,
            self.progress_bars() as progress,
        ):
            total = back_up(file, progress)
        self.note(f"Backed up {counted(total, 'event')}, with the accounts and the secret key.")
