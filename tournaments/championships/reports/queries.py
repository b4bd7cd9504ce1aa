"""A report holds only ids. This looks up what they stand for, a page of reports at a time."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Max, Min
from django.utils import timezone

from duellists.models.accounts import Account
from duellists.models.roster import Duellist
from rules_engine.core.rounds import round_title
from rules_engine.duel.sheets import SheetLine
from tournaments.championships.reports.models import Report
from tournaments.duels.operations import name_holder
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel

_YEAR = timedelta(days=366)


class ReportedEntrant(NamedTuple):
    line: SheetLine
    name: str
    # None for a newcomer.
    duellist: Duellist | None


class ReportView(NamedTuple):
    report: Report
    championship: Championship
    entrants: list[ReportedEntrant]
    # The sender's duellist and account.
    duellist: Duellist | None
    username: str | None
    # None unless it was confirmed, and the duel has not been removed since.
    duel: Duel | None
    # Empty unless it is waiting, and its date looks mistyped.
    caution: str

    @property
    def round_title(self) -> str:
        return round_title(self.report.sheet.heading.round)


def views_of(reports: Iterable[Report]) -> list[ReportView]:
    rows = list(reports)
    championships = Championship.objects.in_bulk({row.championship for row in rows})
    duels = Duel.objects.in_bulk({row.duel for row in rows})
    accounts = Account.objects.in_bulk({row.account for row in rows})
    stored = {line.duellist for row in rows for line in row.sheet.lines}
    known = Duellist.with_removed(stored.difference(*(row.sheet.newcomers for row in rows)))
    names = {id: duellist.name for id, duellist in known.items()}
    dated = Duel.objects.filter(championship__in=championships).exclude(played_on=None).order_by()
    ends = dated.values_list("championship").annotate(Min("played_on"), Max("played_on"))
    spans = {championship: (first, last) for championship, first, last in ends}
    for row in rows:
        names.update(row.sheet.newcomers)
    return [
        ReportView(
            row,
            championships[row.championship],
            [
                ReportedEntrant(line, names.get(line.duellist, ""), known.get(line.duellist))
                for line in row.sheet.lines
            ],
            known.get(row.duellist),
            accounts[row.account].username if row.account in accounts else None,
            duels.get(row.duel),
            _caution(row, spans.get(row.championship)),
        )
        for row in rows
    ]


def _caution(report: Report, span: tuple[date, date] | None) -> str:
    """No date is refused, since a club may use game years. `span` is that of the other duels."""
    day, today = report.sheet.heading.played_on, timezone.localdate()
    first, last = span or (today, today)
    if not (report.is_waiting and day) or first - _YEAR <= day <= last + _YEAR:
        return ""
    side, edge = ("before", first) if day < first else ("after", last)
    what = f"the championship's {'first' if day < first else 'latest'} duel" if span else "today"
    return f"{day} is more than a year {side} {what}, {edge}."


def recorded_already(report: Report) -> Duel | None:
    """The duel that has taken a waiting report's name, as when two players report one heat."""
    return name_holder(report.championship, report.sheet.heading) if report.is_waiting else None
