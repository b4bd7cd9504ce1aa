from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from duellists.careers.models import Career, ResultLine, as_results
from eventlog.summaries import Summary
from rules_engine import handbook


def _careers(duellists: Sequence[str]) -> Iterator[Career]:
    results = as_results(ResultLine.objects.filter(duellist__in=duellists).order_by("duellist_id"))
    for duellist, theirs in groupby(results, lambda result: result.duellist):
        yield Career.of(duellist, handbook.career(theirs))


def _duellists() -> Iterable[str]:
    return ResultLine.objects.values_list("duellist", flat=True).distinct()


CAREERS = Summary("careers", Career, "duellist_id", _careers, _duellists, batch=100)
