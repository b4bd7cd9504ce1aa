from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from duellists.management.table_command import add_format, printed
from eventlog.management.base import SiteCommand
from tournaments.championships.archives.checking import WITHHELD, check_archive
from tournaments.results.standings.queries import standings_table


class Command(SiteCommand):
    help = "Verify and replay a championship's archive. It needs no site and no database."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        add_format(parser)
        parser.add_argument(
            "--trust-blanked", action="store_true", help="replay events with a hidden name blanked"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with options["file"].open("rb") as file:
            checked = check_archive(file, options["trust_blanked"])
        table = standings_table("", checked.standings, teams=False)
        self.stdout.write(printed(table, options["format"]), ending="")
        self.note(f"{checked.name}: {checked.events:,} events verified and replayed.")
        if checked.nameless:
            self.note(
                f"Warning: this file lacks the names of {checked.nameless:,} of "
                f"{len(checked.standings):,} duellists, shown as “{WITHHELD}”. Anyone can blank a "
                "name without changing the fingerprint, so ask the club for its own copy."
            )
        if checked.blanked:
            positions = ", ".join(map(str, checked.blanked))
            self.note(f"Warning: these events were taken on trust, not verified: {positions}.")
        say = self.note if options["format"] == "csv" else self.stdout.write
        say(f"Fingerprint: {checked.fingerprint}")
