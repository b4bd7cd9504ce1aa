from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from duellists.careers.models import ResultLine, as_results
from eventlog.summaries import Summary
from rules_engine import rounds
from rules_engine.tables import ranking
from tournaments.championships.models import Championship
from tournaments.duels.models import Duel
from tournaments.rulings.models import Ruling
from tournaments.standings.models import Standing


def rounds_of(championship: str) -> list[rounds.Round]:
    duels = Duel.objects.filter(championship=championship).order_by("opened")
    return rounds.arrange(list(duels.values_list("id", "name", "round", "played_on", named=True)))


def work_out(championship: Championship, after_round: int | None = None) -> Iterator[Standing]:
    """Workers store these rows. A past table is the same rows, never saved."""
    lines = ResultLine.objects.filter(championship=championship.id).order_by("opened", "order")
    results = {duel: list(found) for duel, found in groupby(as_results(lines), lambda r: r.duel)}
    played = rounds.through(rounds_of(championship.id), after_round)
    barred = Ruling.objects.filter(
        championship_stream=championship.id, overturns=None, overturned_by=None
    )
    table = ranking.table(
        championship.rule,
        (results.get(duel, []) for one in played for duel in one.duels),
        set(barred.values_list("duellist", flat=True)),
    )
    yield from (Standing.of(championship.id, row, team=False) for row in table.duellists)
    yield from (Standing.of(championship.id, row, team=True) for row in table.teams)


def _standings(championships: Sequence[str]) -> Iterator[Standing]:
    for championship in Championship.objects.filter(id__in=championships):
        yield from work_out(championship)


def _championships() -> Iterable[str]:
    return Championship.objects.values_list("id", flat=True)


STANDINGS = Summary("standings", Standing, "championship_id", _standings, _championships)
