from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q

from duellists.elsewhere.home_clubs import HomeClubs
from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine, is_disowned
from duellists.models.claims import played_by
from duellists.models.clubs import Club, Duty, clubs_where
from duellists.models.elsewhere import SeenResult
from duellists.models.roster import Duellist


class ResultElsewhere(NamedTuple):
    """`seen` is for the one account that asked."""

    line: ResultLine
    disowned: bool
    seen: bool


def kept_by(account: str) -> set[str]:
    """The ids of those whom an account plays, or whose club it organizes."""
    members = Duellist.listed().filter(club__in=clubs_where(account, Duty.ORGANIZE))
    return {*members.values_list("id", flat=True), *played_by(account).values_list("id", flat=True)}


def results_elsewhere(duellists: Collection[str], account: str) -> list[ResultElsewhere]:
    """Newest first. A disowned result stays listed, even if its club has since become home."""
    if not duellists:
        return []
    aliases = Aliases()
    seen = SeenResult.objects.filter(
        account=account, duellist=OuterRef("duellist"), duel=OuterRef("duel")
    )
    # Most results are plainly at home, and need not be read.
    plainly_home = Q(club=F("duellist__club"), duellist__merged_into=None)
    lines = list(
        ResultLine.objects.filter(duellist__in=aliases.behind(map(aliases.survivor, duellists)))
        .annotate(disowned=is_disowned(), seen=Exists(seen))
        .filter(Q(disowned=True) | ~plainly_home)
        .exclude(club__in=Club.objects.filter(suspended=True).values("id"))
        .select_related("duellist")
        .defer("deeds_json", "depth_json")
        .order_by("-opened", "order")
    )
    homes = HomeClubs(lines, aliases)
    return [
        ResultElsewhere(line, line.disowned, line.seen)
        for line in lines
        if line.disowned or not homes.is_home(line)
    ]


def unseen(results: Iterable[ResultElsewhere]) -> list[ResultElsewhere]:
    return [result for result in results if not (result.seen or result.disowned)]
