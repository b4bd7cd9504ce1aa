from collections.abc import Iterable, Iterator, Sequence

from duellists.models.careers import ResultLine
from eventlog.summaries import Summary
from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.prospects.verdicts import prospects
from rules_engine.championship.running.flow import Flow
from rules_engine.championship.running.paying import purses
from rules_engine.core.stopping import stoppable
from tournaments.results.models.championships import Championship
from tournaments.results.models.standings import Standing
from tournaments.results.projections.stale_marks import STANDINGS_NAME
from tournaments.results.standings.loading import played_so_far

# A table of more results than this is left to a worker, since it would hold up a write.
LARGE = 2_000


def work_out(
    championship: str, played: PlayedChampionship, after_round: int | None = None
) -> list[Standing]:
    """Workers store these rows. A past table or a preview is the same rows, never saved."""
    table = played.table(after_round)
    chances = prospects(played, table.duellists) if after_round is None else {}
    rows = [
        Standing.of(championship, row, team=False, prospect=chances.get(row.who))
        for row in stoppable(table.duellists)
    ]
    if after_round is None and (paid := purses(Flow(played), [row.rank for row in rows])):
        fee = played.championship.proceedings.programme.prizes.fee
        for row, purse in zip(rows, paid, strict=True):
            row.purse, row.fee = str(purse), str(fee)
    return [*rows, *(Standing.of(championship, row, team=True) for row in table.teams)]


def _standings(championships: Sequence[str]) -> Iterator[Standing]:
    for id in Championship.objects.filter(id__in=championships).values_list("id", flat=True):
        yield from work_out(id, played_so_far(id))


def _championships() -> Iterable[str]:
    return Championship.objects.values_list("id", flat=True)


def _is_large(championship: str) -> bool:
    return ResultLine.objects.filter(championship=championship).order_by()[LARGE:].exists()


STANDINGS = Summary(
    STANDINGS_NAME, Standing, "championship_id", _standings, _championships, is_large=_is_large
)
