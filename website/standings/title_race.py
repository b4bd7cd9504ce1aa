"""What a league's page says of who can still win it."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.championship.prospects.verdicts import Verdict
from tournaments.results.models.standings import Standing

_MOST_LISTED = 12


class TitleRace(NamedTuple):
    leader: Standing
    is_clinched: bool
    # The first of those who are not out of it, and how many more there are.
    contenders: list[Standing]
    others: int
    out: int


def title_race(rows: Sequence[Standing]) -> TitleRace | None:
    """`rows` are a table's duellists, in order."""
    if not rows or not rows[0].prospect:
        return None
    left = [row for row in rows if row.prospect and row.prospect.verdict is not Verdict.OUT]
    return TitleRace(
        leader=rows[0],
        is_clinched=rows[0].prospect.verdict is Verdict.CLINCHED,
        contenders=left[:_MOST_LISTED],
        others=len(left[_MOST_LISTED:]),
        out=len(rows) - len(left),
    )
