from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, F, OuterRef, Q

from duellists.careers.models import ResultLine, is_disowned
from duellists.claims.models import played_by
from duellists.clubs.models import Club
from duellists.clubs.roles import Duty, clubs_where
from duellists.elsewhere.models import SeenResult
from duellists.roster.aliases import Aliases
from duellists.roster.models import Duellist


def kept_by(account: str) -> set[str]:
    """The ids of those whom an account plays, or whose club it organizes."""
    members = Duellist.listed().filter(club__in=clubs_where(account, Duty.ORGANIZE))
    return {*members.values_list("id", flat=True), *played_by(account).values_list("id", flat=True)}


def results_elsewhere(duellists: Iterable[str], account: str) -> list[Any]:
    """Result lines, newest first. Each says if it is `disowned`, or `seen` by the account."""
    if not (duellists := list(duellists)):
        return []
    aliases = Aliases()
    seen = SeenResult.objects.filter(
        account=account, duellist=OuterRef("duellist"), duel=OuterRef("duel")
    )
    lines = (
        ResultLine.objects.filter(duellist__in=aliases.behind(map(aliases.survivor, duellists)))
        .annotate(disowned=is_disowned(), seen=Exists(seen))
        .filter(Q(disowned=True) | ~Q(club=F("duellist__club")))
        .exclude(club__in=Club.objects.filter(suspended=True).values("id"))
        .select_related("duellist")
        .defer("deeds_json", "depth_json")
        .order_by("-opened", "order")
    )
    return [line for line in lines if line.disowned or is_elsewhere(line)]


def unseen(lines: Iterable[Any]) -> list[Any]:
    return [line for line in lines if not (line.seen or line.disowned)]


def is_elsewhere(line: ResultLine) -> bool:
    """A former club's results were recorded at home, unless they are dated after the transfer."""
    duellist, day = line.duellist, line.played_on
    former = [club for club, left in duellist.former_clubs if day is None or day <= left]
    return line.club != duellist.club_id and line.club not in former
