from typing import Any

import msgspec
from django.core.management import CommandError

from eventlog.management.base import SiteCommand
from eventlog.rebuilding import rebuild
from rules_engine.core.event import UnknownEvent


class Command(SiteCommand):
    help = "Work every table out again from the log. The site can stay up."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with self.progress_bars() as progress:
                rebuild(progress)
        except (UnknownEvent, msgspec.DecodeError) as error:
            raise CommandError(f"An event cannot be read: {error}. Run verify.") from error
        self.note("Rebuilt every table from the log.")
