import os
import tempfile
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from eventlog.archive import export_log
from eventlog.management.base import SiteCommand
from rules_engine.text import counted


class Command(SiteCommand):
    help = "Write the whole log to a JSON Lines file. Keep the file private."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        target: Path = options["file"].resolve()
        if not target.parent.is_dir() or (target.exists() and not target.is_file()):
            raise CommandError(f"{options['file']} must be a file in a folder that exists.")
        # Written beside the target and then moved, so a failure never spoils an older backup.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file, self.progress_bars() as progress:
                total = export_log(file, progress)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        self.note(f"Exported {counted(total, 'event')}.")
