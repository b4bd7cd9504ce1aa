from collections.abc import Container, Iterable, Iterator, Sequence

from duellists.models.aliases import Aliases, survivors
from duellists.models.careers import Career, CharacterRow, ResultLine, as_results
from eventlog.database import batched
from eventlog.summaries import Summary
from rules_engine.careers import handbook
from rules_engine.careers.handbook import CareerRecord
from rules_engine.duel.results import Result


def records(
    duellists: Iterable[str], without: Container[str] = (), instead: Iterable[Result] = ()
) -> dict[str, CareerRecord]:
    """By surviving profile. A preview leaves some duels out, and gives its own results for them."""
    aliases = Aliases()
    ids = aliases.behind(map(aliases.survivor, duellists))
    parts = [(r.duellist, handbook.career([r])) for r in _counting(instead) if r.duellist in ids]
    for batch in batched(ids):
        results: dict[str, list[Result]] = {}
        for result in as_results(ResultLine.in_careers().filter(duellist__in=batch)):
            if result.duel not in without:
                results.setdefault(result.duellist, []).append(result)
        parts += [(who, handbook.career(theirs)) for who, theirs in results.items()]
        rows = CharacterRow.in_careers().filter(duellist__in=batch)
        parts += [(row.duellist_id, row.carried) for row in rows if row.carried != CareerRecord()]
    found: dict[str, CareerRecord] = {}
    for who, record in parts:
        survivor = aliases.survivor(who)
        found[survivor] = found.get(survivor, CareerRecord()) + record
    return found


def _counting(results: Iterable[Result]) -> list[Result]:
    """A preview's results count only where the stored ones do."""
    if not (results := list(results)):
        return []
    lines = ResultLine.objects.filter(duel__in={result.duel for result in results})
    left_out = lines.exclude(pk__in=ResultLine.in_careers().filter(pk__in=lines))
    pairs = set(left_out.values_list("duel", "duellist"))
    return [result for result in results if (result.duel, result.duellist) not in pairs]


def _careers(duellists: Sequence[str]) -> Iterator[Career]:
    found = records(duellists)
    return (Career.of(who, found[who]) for who in duellists if who in found)


def with_careers() -> set[str]:
    tables = (ResultLine.objects, CharacterRow.objects)
    return {id for rows in tables for id in rows.values_list("duellist", flat=True).distinct()}


def _duellists() -> Iterable[str]:
    return survivors(with_careers())


CAREERS = Summary(
    "careers", Career, "duellist_id", _careers, _duellists, batch=100, spreads_to=survivors
)
