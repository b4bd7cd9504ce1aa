import json
from datetime import date
from typing import Any

from django.core.management import CommandParser

from duellists.management.table_command import printed
from duellists.models.roster import Duellist
from duellists.output.tables import FormattedFigure, Table
from duellists.roster.finding import find_duellist
from eventlog import summaries
from eventlog.database import snapshot
from eventlog.management.base import SiteCommand
from rules_engine.core.figures import plain
from tournaments.careers.profiles.ledger_lines import ledger_lines
from tournaments.careers.profiles.profile import Profile
from website.profiles.serializers import whole_career


class Command(SiteCommand):
    help = "Print a duellist's ledgers or, as JSON, the whole career."
    prints_a_report = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("duellist", help="a name, slug or id")
        parser.add_argument("--format", choices=("table", "csv", "json"), default="table")
        parser.add_argument(
            "--on",
            type=date.fromisoformat,
            metavar="DATE",
            help="count income to this day",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        summaries.catch_up(background=options["format"] == "json")
        with snapshot():
            profile = Profile(
                find_duellist(Duellist.objects.all(), options["duellist"]), options["on"]
            )
            if options["format"] == "json":
                self.stdout.write(json.dumps(whole_career(profile, campaign=True), indent=2))
            else:
                self.stdout.write(printed(_ledger_table(profile), options["format"]), ending="")


def _ledger_table(profile: Profile) -> Table:
    return Table(
        "ledgers",
        ("date", "duel", "rule", "account", "amount", "balance"),
        (
            (
                posting.day,
                str(duel or championship or story),
                posting.rule,
                posting.account,
                FormattedFigure(plain(posting.amount)),
                FormattedFigure(plain(balance)),
            )
            for posting, balance, duel, championship, story in ledger_lines(profile)
        ),
    )
