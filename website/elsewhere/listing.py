from collections.abc import Sequence
from typing import NamedTuple

from django.shortcuts import get_object_or_404

from duellists.elsewhere.queries import ResultElsewhere, kept_by, results_elsewhere
from duellists.models.roster import Duellist
from duellists.roster.finding import survivor_of
from duellists.roster.keepers import require_keeper
from eventlog.operations import Caller
from tournaments.results.models.duels import Duel


class ResultWithDuel(NamedTuple):
    result: ResultElsewhere
    duel: Duel


def results_for(caller: Caller, slug: str = "") -> list[ResultElsewhere]:
    """Those of one duellist or, with no slug, of all that the caller keeps."""
    if not slug:
        return results_elsewhere(kept_by(caller.id), caller.id)
    duellist = survivor_of(get_object_or_404(Duellist, slug=slug))
    require_keeper(caller, duellist)
    return results_elsewhere([duellist.id], caller.id)


def with_duels(results: Sequence[ResultElsewhere]) -> list[ResultWithDuel]:
    ids = [result.line.duel for result in results]
    duels = Duel.objects.select_related("club", "championship").in_bulk(ids)
    return [
        ResultWithDuel(result, duels[result.line.duel])
        for result in results
        if result.line.duel in duels
    ]
