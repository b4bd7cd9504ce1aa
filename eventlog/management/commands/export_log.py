from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from eventlog.archive import export_log, is_earlier_export
from eventlog.files import EMPTY_SITE, replacing_copy
from eventlog.management.base import SiteCommand
from eventlog.models import StoredEvent
from rules_engine.core.text import counted


class Command(SiteCommand):
    help = "Write the whole log to a JSON Lines file. Keep the file private."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        if not StoredEvent.objects.exists():
            raise CommandError(EMPTY_SITE)
        with (
            replacing_copy(options["file"], "export", is_earlier_export) as file,
            self.progress_bars() as progress,
        ):
            total = export_log(file, progress)
        self.note(f"Exported {counted(total, 'event')}.")
