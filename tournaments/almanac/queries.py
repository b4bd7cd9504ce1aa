from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Max, Min, QuerySet

from duellists.clubs.models import Club
from duellists.naming import matching
from duellists.roster.finding import duellists_matching
from tournaments.models import Championship, Circuit, Duel, Sponsor, Standing
from tournaments.standings.queries import printing_order

_MOST_FOUND = 25
_LEADERS = 3


def search(query: str) -> dict[str, list[Any]]:
    sources: dict[str, QuerySet[Any]] = {
        "championships": Championship.public(),
        "clubs": Club.objects.all(),
        "circuits": Circuit.objects.select_related("club"),
        "sponsors": Sponsor.objects.select_related("club"),
        "duels": Duel.objects.select_related("club", "championship"),
    }
    found = {"duellists": duellists_matching(query[:200]).select_related("club")}
    found |= {kind: matching(rows, query[:200]) for kind, rows in sources.items()}
    return {kind: list(rows[:_MOST_FOUND]) for kind, rows in found.items()}


def cards(championships: Iterable[Championship]) -> list[dict[str, Any]]:
    """Each championship with its span and its leaders, in two queries."""
    found: dict[str, dict[str, Any]] = {
        championship.id: {"championship": championship, "leaders": [], "duels": 0}
        for championship in championships
    }
    spans = Duel.objects.filter(championship__in=found).order_by().values("championship")
    for span in spans.annotate(duels=Count("id"), first=Min("played_on"), last=Max("played_on")):
        found[span["championship"]].update(
            duels=span["duels"], first=span["first"], last=span["last"]
        )
    top = Standing.objects.filter(
        championship__in=found, rank__lte=_LEADERS, duellist__isnull=False
    )
    for row in sorted(top.select_related("duellist").defer("lines_json"), key=printing_order):
        if len(leaders := found[row.championship_id]["leaders"]) < _LEADERS:
            leaders.append(row)
    return list(found.values())


def titles() -> QuerySet[Standing]:
    """Newest first."""
    rows = Standing.titles().select_related("championship", "duellist").defer("lines_json")
    return rows.order_by("-championship__closed", "duellist__sort_name")
