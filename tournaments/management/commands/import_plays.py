from pathlib import Path

from django.core.management import CommandParser

from tournaments.management.commands import import_results


class Command(import_results.Command):
    help = "Read a play sheet (CSV or a workbook), and close its duels. All goes in, or nothing."
    sheet = "plays"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--scale", type=Path, metavar="TOML", help="a scale of the club's own")
