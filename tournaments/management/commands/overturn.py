from typing import Any

from django.core.management import CommandParser

from eventlog import summaries
from eventlog.management.base import SiteCommand
from eventlog.operations import OPERATOR
from tournaments.rulings.operations import overturn


class Command(SiteCommand):
    help = "Reverse a ruling, and print the number of the overturn."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ruling", type=int, help="the ruling's number")
        parser.add_argument("--reason", required=True, metavar="TEXT")
        parser.add_argument(
            "--reopen", action="store_true", help="reopen a closed championship, and close it again"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        number = overturn(
            OPERATOR, ruling=options["ruling"], reason=options["reason"], reopen=options["reopen"]
        )
        summaries.catch_up()
        self.stdout.write(number)
