"""What waits for someone who is signed in."""

from typing import Any

from django.db.models import Count, QuerySet

from duellists.elsewhere.queries import kept_by, results_elsewhere, unseen
from duellists.models.clubs import Club, Duty, clubs_where
from eventlog.operations import Caller
from tournaments.championships.entries.models import Application
from tournaments.results.models.championships import Championship


def notices_for(caller: Caller) -> dict[str, Any]:
    return {
        "new_clubs": awaiting_approval().count() if caller.is_administrator else 0,
        "new_results": len(unseen(results_elsewhere(kept_by(caller.id), caller.id))),
        "sign_ups": _sign_ups(caller),
    }


def awaiting_approval() -> QuerySet[Club]:
    return Club.objects.filter(approved=False, suspended=False)


def _sign_ups(caller: Caller) -> list[tuple[Championship, int]]:
    waiting = Application.objects.order_by().values_list("championship").annotate(Count("id"))
    counts: dict[str, int] = dict(waiting)
    own = clubs_where(caller.id, Duty.ORGANIZE)
    found = Championship.objects.filter(id__in=counts, club__in=own, closed=None)
    return [(championship, counts[championship.id]) for championship in found]
