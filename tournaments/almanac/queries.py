from collections.abc import Iterable
from typing import Any

from django.db.models import Count, F, Max, Min, QuerySet

from duellists.careers.models import ResultLine
from duellists.clubs.models import Club
from duellists.naming import matching
from duellists.roster.models import Duellist
from duellists.web.tables import Figure, Table
from tournaments.models import Championship, Circuit, Duel, Standing
from tournaments.standings.queries import printing_order

_MOST_FOUND = 25
_LEADERS = 3


def search(query: str) -> dict[str, list[Any]]:
    sources: dict[str, QuerySet[Any]] = {
        "duellists": Duellist.objects.select_related("club"),
        "championships": Championship.public(),
        "clubs": Club.objects.all(),
        "circuits": Circuit.objects.select_related("club"),
        "duels": Duel.objects.select_related("club", "championship"),
    }
    return {kind: list(matching(rows, query[:200])[:_MOST_FOUND]) for kind, rows in sources.items()}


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


def duel_log(duellist: Duellist) -> QuerySet[ResultLine]:
    return duellist.results.order_by(F("played_on").desc(nulls_last=True), "-opened")


def with_duels(lines: Iterable[ResultLine]) -> list[tuple[ResultLine, Duel]]:
    lines = list(lines)
    duels = Duel.objects.select_related("championship").in_bulk([line.duel for line in lines])
    return [(line, duels[line.duel]) for line in lines]


def duel_log_table(duellist: Duellist) -> Table:
    facts = ("team", "shots", "hits", "kills", "combatants_killed")
    return Table(
        f"{duellist.slug}-duels",
        (
            "date",
            "championship",
            "round",
            "duel",
            "kind",
            "place",
            "status",
            "score",
            *facts,
            "died",
        ),
        (
            (
                *(line.played_on, str(duel.championship or ""), duel.round),
                *(duel.name, line.kind, line.place, line.status, Figure(line.score or "")),
                *(getattr(line, fact) for fact in facts),
                {True: "yes", False: "no", None: ""}[line.died],
            )
            for line, duel in with_duels(duel_log(duellist))
        ),
    )


def titles() -> QuerySet[Standing]:
    """First places in closed championships, newest first."""
    won = Standing.objects.filter(
        rank=1, duellist__isnull=False, championship__closed__isnull=False
    )
    rows = won.select_related("championship", "duellist").defer("lines_json")
    return rows.order_by("-championship__closed", "duellist__sort_name")
