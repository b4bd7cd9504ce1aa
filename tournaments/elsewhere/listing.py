from collections.abc import Sequence
from typing import Any, NamedTuple

from django.shortcuts import get_object_or_404

from duellists.claims.keepers import require_keeper
from duellists.elsewhere.queries import kept_by, results_elsewhere
from duellists.roster.finding import survivor_of
from duellists.roster.models import Duellist
from eventlog.operations import Caller
from tournaments.duels.models import Duel


class AwayResult(NamedTuple):
    line: Any
    duel: Duel


def lines_for(caller: Caller, slug: str = "") -> list[Any]:
    """Those of one duellist or, with no slug, of all that the caller keeps."""
    if not slug:
        return results_elsewhere(kept_by(caller.id), caller.id)
    duellist = survivor_of(get_object_or_404(Duellist, slug=slug))
    require_keeper(caller, duellist)
    return results_elsewhere([duellist.id], caller.id)


def with_duels(lines: Sequence[Any]) -> list[AwayResult]:
    duels = Duel.objects.select_related("club", "championship").in_bulk([e.duel for e in lines])
    return [AwayResult(line, duels[line.duel]) for line in lines if line.duel in duels]
