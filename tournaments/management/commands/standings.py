from typing import Any

from django.core.management import CommandParser

from duellists.management.table_command import TableCommand
from duellists.models.naming import find
from duellists.output.tables import Table
from tournaments.results.models.championships import Championship
from tournaments.results.positions import position_of
from tournaments.results.standings.queries import standings_table, table_of


class Command(TableCommand):
    help = "Print a championship's table."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("championship", help="its name, slug or id")
        parser.add_argument("--after-round", type=int, metavar="N")
        parser.add_argument("--before-ruling", type=int, metavar="N")
        parser.add_argument("--teams", action="store_true", help="print the team table")

    def table(self, **options: Any) -> Table:
        championship = find(Championship.objects.all(), options["championship"])
        as_of = position_of(before_ruling=options["before_ruling"])
        table, teams = table_of(championship, options["after_round"], as_of), options["teams"]
        return standings_table(championship.slug, table.teams if teams else table.duellists, teams)
