from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Max, Min, QuerySet

from duellists.models.clubs import Club
from duellists.models.naming import matching
from duellists.roster.finding import duellists_matching
from tournaments.championships.circuits.models import Circuit
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.standings import Standing
from tournaments.results.standings.queries import printing_order
from tournaments.sponsors.models import Sponsor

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
