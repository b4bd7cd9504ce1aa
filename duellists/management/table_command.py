from typing import Any

from django.core.management import CommandParser

from duellists.output.tables import Table, as_csv, as_text
from eventlog import summaries
from eventlog.database import snapshot
from eventlog.management.base import SiteCommand


def add_format(parser: CommandParser) -> None:
    parser.add_argument("--format", choices=("table", "csv"), default="table")


def printed(table: Table, format: str) -> str:
    return as_csv(table) if format == "csv" else as_text(table)


class TableCommand(SiteCommand):
    """Prints a table that is current: it works off stale marks itself, worker or no worker."""

    prints_a_report = True

    def add_arguments(self, parser: CommandParser) -> None:
        add_format(parser)

    def table(self, **options: Any) -> Table:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        summaries.catch_up(background=False)
        with snapshot():
            text = printed(self.table(**options), options["format"])
        self.stdout.write(text, ending="")
