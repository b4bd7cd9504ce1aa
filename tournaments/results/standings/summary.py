from collections.abc import Iterable, Iterator, Sequence

from eventlog.summaries import Summary
from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.running.flow import Flow
from rules_engine.championship.running.paying import purses
from tournaments.results.models.championships import Championship
from tournaments.results.models.standings import Standing
from tournaments.results.projections.stale_marks import STANDINGS_NAME
from tournaments.results.standings.loading import played_so_far


def work_out(
    championship: str, played: PlayedChampionship, after_round: int | None = None
) -> list[Standing]:
    """Workers store these rows. A past table or a preview is the same rows, never saved."""
    table = played.table(after_round)
    rows = [Standing.of(championship, row, team=False) for row in table.duellists]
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


STANDINGS = Summary(STANDINGS_NAME, Standing, "championship_id", _standings, _championships)
