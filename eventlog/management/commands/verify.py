import re
from typing import Any

from django.core.management import CommandError, CommandParser

from eventlog.management.base import SiteCommand
from eventlog.management.spreading import add_processes_option
from eventlog.verifying import verify
from rules_engine.core.text import counted

_MOST_SHOWN = 50


class Command(SiteCommand):
    help = "Check the log's hash chains, and every table against a replay."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--fingerprint", help="one printed earlier, which must still hold")
        add_processes_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        kept = options["fingerprint"] and options["fingerprint"].strip().lower()
        # Otherwise a slip in copying it would be reported as a change to the log.
        if kept is not None and not re.fullmatch(r"\d+:[0-9a-f]{64}", kept):
            raise CommandError(
                "That is not a whole fingerprint. "
                "One is a number, a colon, and 64 letters and digits."
            )
        with self.progress_bars() as progress:
            verdict = verify(kept, progress, options["processes"])
        if verdict.faults:
            heading = f"Found {counted(len(verdict.faults), 'fault')}:"
            raise CommandError("\n".join([heading, *verdict.faults[:_MOST_SHOWN]]))
        self.stdout.write(f"Verified {counted(verdict.events, 'event')}.")
        self.stdout.write(f"Fingerprint: {verdict.fingerprint}")
