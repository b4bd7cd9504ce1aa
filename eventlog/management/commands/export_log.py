from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from eventlog.archive import export_log
from eventlog.management.base import SiteCommand
from eventlog.management.files import replacing_backup
from rules_engine.text import counted


class Command(SiteCommand):
    help = "Write the whole log to a JSON Lines file. Keep the file private."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        with replacing_backup(options["file"]) as file, self.progress_bars() as progress:
            total = export_log(file, progress)
        self.note(f"Exported {counted(total, 'event')}.")
