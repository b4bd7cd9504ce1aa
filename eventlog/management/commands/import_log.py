from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from eventlog.archive import import_log
from eventlog.management.base import SiteCommand
from rules_engine.core.text import counted


class Command(SiteCommand):
    help = "Restore a file from export_log into an empty site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        with options["file"].open("rb") as file, self.progress_bars() as progress:
            total = import_log(file, progress)
        self.note(f"Imported {counted(total, 'event')}.")
