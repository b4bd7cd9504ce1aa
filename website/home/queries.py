from collections.abc import Iterable
from typing import Annotated, Any, TypedDict, TypeVar

from django.db.models import Count, Max, Min, QuerySet

from duellists.models.clubs import Club
from duellists.models.naming import Named, matching
from duellists.models.roster import Duellist
from duellists.roster.finding import duellists_matching
from rules_engine.core.declaring import as_answer
from tournaments.championships.circuits.models import Circuit
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.models.standings import Standing
from tournaments.results.standings.queries import printing_order
from tournaments.sponsors.models import Sponsor
from website.kit.api import NamedSerializer
from website.kit.declared_serializers import Using

T = TypeVar("T", bound=Named)
_MOST_FOUND = 25
_LEADERS = 3


Listed = list[Annotated[T, Using(NamedSerializer)]]


@as_answer()
class Found(TypedDict):
    duellists: Listed[Duellist]
    championships: Listed[Championship]
    clubs: Listed[Club]
    circuits: Listed[Circuit]
    sponsors: Listed[Sponsor]
    duels: Listed[Duel]


def search(query: str) -> Found:
    words = query[:200]

    def first(rows: QuerySet[T]) -> list[T]:
        return list(matching(rows, words)[:_MOST_FOUND])

    return {
        "duellists": list(duellists_matching(words).select_related("club")[:_MOST_FOUND]),
        "championships": first(Championship.public()),
        "clubs": first(Club.objects.all()),
        "circuits": first(Circuit.objects.select_related("club")),
        "sponsors": first(Sponsor.objects.select_related("club")),
        "duels": first(Duel.objects.select_related("club", "championship")),
    }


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
