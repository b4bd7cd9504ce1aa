from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import Any

from duellists.careers.played import duels_played, site_keys
from duellists.careers.summary import with_careers
from duellists.models.aliases import Aliases
from duellists.models.careers import CharacterRow, ResultLine, as_results
from duellists.models.leaders import SUMS, Best, Tally
from duellists.models.roster import Duellist
from eventlog.summaries import SITE, Summary
from rules_engine.careers.handbook import CareerRecord, career
from rules_engine.careers.leaders import Span, record_book
from rules_engine.duel.results import Result

_WHERE = ("club", "division", "championship")


def _tallies(duellists: Sequence[str]) -> Iterator[Tally]:
    lines = ResultLine.ranked().filter(duellist__in=duellists)
    where = {duel: rest for duel, *rest in lines.values_list("duel", *_WHERE)}
    groups: dict[tuple[Any, ...], list[Result]] = {}
    for result in as_results(lines):
        year = result.played_on and result.played_on.year
        groups.setdefault((result.duellist, year, *where[result.duel]), []).append(result)
    records = {key: career(results) for key, results in groups.items()}
    # Opening totals and incidents are in no year, club or division.
    for row in CharacterRow.ranked().filter(duellist__in=duellists):
        if row.carried != CareerRecord():
            records[row.duellist_id, None, "", "", None] = row.carried
    for key, record in records.items():
        yield Tally(
            **dict(zip(("duellist_id", "year", *_WHERE), key, strict=True)),
            **{name: getattr(record, name) for name in ("first_year", *SUMS)},
        )


def _bests(keys: Sequence[str]) -> Iterator[Best]:
    holders = list(record_book(duels_played(ResultLine.ranked(), Aliases())))
    names = dict(Duellist.objects.values_list("id", "sort_name"))
    duels = ResultLine.objects.values_list("duel", "played_on", "opened").distinct()
    when: dict[str | None, tuple[date, int]] = {id: (day or date.min, at) for id, day, at in duels}

    def earliest(span: Span) -> tuple[Any, ...]:
        return span.year or 0, when.get(span.duel, ()), names.get(span.duellist, ""), span.duellist

    for (category, statistic, value), level in groupby(holders, lambda holder: holder[:3]):
        spans = sorted((holder.span for holder in level), key=earliest)
        for order, span in enumerate(spans):
            yield Best(
                scope=SITE,
                category=category,
                statistic=statistic,
                value=value,
                duellist_id=span.duellist,
                year=span.year,
                duel=span.duel,
                last_duel=span.last_duel,
                holders=len(spans),
                order=order,
            )


TALLIES = Summary("tallies", Tally, "duellist_id", _tallies, with_careers, 100, background=True)
BESTS = Summary("records", Best, "scope", _bests, site_keys, background=True)
