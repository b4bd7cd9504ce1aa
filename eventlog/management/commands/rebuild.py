from typing import Any

import msgspec
from django.core.management import CommandError, CommandParser

from eventlog.management.base import SiteCommand
from eventlog.management.spreading import add_processes_option
from eventlog.rebuilding import rebuild
from rules_engine.core.event import UnknownEvent


class Command(SiteCommand):
    help = "Work every table out again from the log. The site can stay up."

    def add_arguments(self, parser: CommandParser) -> None:
        add_processes_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with self.progress_bars() as progress:
                rebuild(progress, options["processes"])
        except (UnknownEvent, msgspec.DecodeError) as error:
            raise CommandError(f"An event cannot be read: {error}. Run verify.") from error
        self.note("Rebuilt every table from the log.")
