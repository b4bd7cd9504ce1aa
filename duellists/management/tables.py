from typing import Any

from django.core.management import CommandParser

from duellists.web.tables import Table, as_csv, as_text
from eventlog import summaries
from eventlog.database import snapshot
from eventlog.management.base import SiteCommand


class TableCommand(SiteCommand):
    """Prints a table that is current: it works off stale marks itself, worker or no worker."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=("table", "csv"), default="table")

    def table(self, **options: Any) -> Table:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        summaries.catch_up()
        write = as_csv if options["format"] == "csv" else as_text
        with snapshot():
            text = write(self.table(**options))
        self.stdout.write(text, ending="")
