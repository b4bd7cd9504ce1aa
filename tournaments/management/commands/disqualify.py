from typing import Any

from django.core.management import CommandParser

from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.naming import find
from duellists.models.roster import Duellist
from duellists.roster.finding import find_duellist
from eventlog import summaries
from eventlog.management.base import SiteCommand
from eventlog.operations import OPERATOR
from tournaments.results.models.championships import Championship
from tournaments.rulings import operations


class Command(SiteCommand):
    help = "Disqualify a duellist from a championship, or from one of its duels."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("duellist", help="a name, slug or id")
        parser.add_argument("--championship", required=True, metavar="NAME")
        reach = parser.add_mutually_exclusive_group()
        reach.add_argument("--duel", metavar="NAME")
        reach.add_argument("--strike", action="store_true", help="strike every result as well")
        parser.add_argument("--reason", required=True, metavar="TEXT")
        parser.add_argument(
            "--reopen", action="store_true", help="reopen a closed championship, and close it again"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        championship = find(Championship.objects.all(), options["championship"])
        where = f" in {championship}"
        lines = ResultLine.objects.filter(championship=championship.id)
        aliases = Aliases()
        survivors = map(aliases.survivor, lines.values_list("duellist", flat=True))
        entrants = Duellist.objects.filter(id__in=aliases.behind(survivors))
        duellist = find_duellist(entrants, options["duellist"], where)
        lines = lines.filter(duellist__in=aliases.kin(duellist.id)).order_by("opened")
        if options["duel"] is None:
            number = operations.disqualify_from_championship(
                OPERATOR,
                championship=championship.id,
                duellist=lines[0].duellist_id,
                reason=options["reason"],
                struck=options["strike"],
                reopen=options["reopen"],
            )
        else:
            # Many rounds have a Heat A, so look only among the duels that this duellist entered.
            theirs = championship.duels.filter(id__in=lines.values("duel"))
            duel = find(theirs, options["duel"], f"{where} that {duellist} entered")
            entrant = lines.get(duel=duel.id).duellist_id
            number = operations.disqualify_from_duel(
                OPERATOR,
                duel=duel.id,
                duellist=entrant,
                reason=options["reason"],
                reopen=options["reopen"],
            )
        summaries.catch_up()
        self.stdout.write(number)
