"""Who sees the same standings page."""

from typing import NamedTuple

from duellists.models.claims import acts_for
from eventlog.operations import Caller
from tournaments.championships.reports.models import Report
from tournaments.results.models.championships import Championship
from website.kit.audiences import sees_more_of


class Onlooker(NamedTuple):
    # A player is offered "Report a result".
    is_player: bool


def onlooker(caller: Caller, slug: str) -> Onlooker | None:
    """None for an official, and for a player whose own reports the page counts."""
    championship = Championship.objects.filter(slug=slug).first()
    if championship is None or sees_more_of(caller, championship.club_id):
        return None
    if Report.objects.filter(account=caller.id, championship=championship.id).exists():
        return None
    return Onlooker(is_player=acts_for(caller.id).exists())
