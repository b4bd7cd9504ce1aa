from collections.abc import Iterator, Sequence
from typing import Any

from duellists.careers.models import CharacterRow, ResultLine, as_results
from duellists.careers.summary import with_careers
from duellists.leaders.models import SUMS, Best, Tally
from duellists.ratings.played import SITE, duels_played, site_keys
from duellists.roster.aliases import Aliases
from eventlog.summaries import Summary
from rules_engine.handbook import Record, career
from rules_engine.leaders import record_book
from rules_engine.results import Result

_WHERE = ("club", "division", "championship")


def _tallies(duellists: Sequence[str]) -> Iterator[Tally]:
    lines = ResultLine.objects.filter(duellist__in=duellists)
    where = {duel: rest for duel, *rest in lines.values_list("duel", *_WHERE)}
    groups: dict[tuple[Any, ...], list[Result]] = {}
    for result in as_results(lines):
        year = result.played_on and result.played_on.year
        groups.setdefault((result.duellist, year, *where[result.duel]), []).append(result)
    records = {key: career(results) for key, results in groups.items()}
    # Opening totals and incidents are in no year, club or division.
    for row in CharacterRow.objects.filter(duellist__in=duellists):
        if row.carried != Record():
            records[row.duellist_id, None, "", "", None] = row.carried
    for key, record in records.items():
        yield Tally(
            **dict(zip(("duellist_id", "year", *_WHERE), key, strict=True)),
            **{name: getattr(record, name) for name in ("first_year", *SUMS)},
        )


def _bests(keys: Sequence[str]) -> Iterator[Best]:
    for holder in record_book(duels_played(ResultLine.objects.all(), Aliases())):
        span = holder.span
        yield Best(
            scope=SITE,
            category=holder.category,
            statistic=holder.statistic,
            value=holder.value,
            duellist_id=span.duellist,
            year=span.year,
            duel=span.duel,
            last_duel=span.last_duel,
        )


TALLIES = Summary("tallies", Tally, "duellist_id", _tallies, with_careers, 100, background=True)
BESTS = Summary("records", Best, "scope", _bests, site_keys, background=True)
