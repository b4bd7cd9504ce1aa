"""Tallies: each duellist's totals, in pieces small enough for any leaderboard to sum."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict

from duellists.careers.summary import with_careers
from duellists.models.careers import CharacterRow, ResultLine, results_with
from duellists.models.leaders import Tally
from eventlog.summaries import Summary
from rules_engine.careers.handbook import CareerRecord, career
from rules_engine.duel.results import Result

_WHERE = ("club", "division", "championship")


def _tallies(duellists: Sequence[str]) -> Iterator[Tally]:
    lines = ResultLine.ranked().filter(duellist__in=duellists)
    groups: dict[tuple[Any, ...], list[Result]] = {}
    for result, where in results_with(lines, *_WHERE):
        year = result.played_on and result.played_on.year
        groups.setdefault((result.duellist, year, *where), []).append(result)
    records = {key: career(results) for key, results in groups.items()}
    # Opening totals and incidents are in no year, club or division.
    for row in CharacterRow.ranked().filter(duellist__in=duellists):
        if row.carried != CareerRecord():
            records[row.duellist_id, None, "", "", None] = row.carried
    for (duellist, year, club, division, championship), record in records.items():
        yield Tally(
            duellist_id=duellist,
            year=year,
            club=club,
            division=division,
            championship=championship,
            **asdict(record),
        )


TALLIES = Summary("tallies", Tally, "duellist_id", _tallies, with_careers, 100, background=True)
