from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from duellists.clubs.models import Club
from duellists.leaders.summary import BESTS, TALLIES
from duellists.roster.aliases import Aliases
from duellists.roster.models import Duellist
from duellists.web.paging import page_of
from duellists.web.tables import download
from eventlog.caching import public_page
from tournaments.championships.models import Championship
from tournaments.handbook import annuals, boards, comparing, records
from tournaments.handbook.selection import Selection, divisions, lines_of, years
from tournaments.handbook.serializers import BoardQuery


@public_page()
def leaders(request: HttpRequest) -> HttpResponse:
    asked = _asked(request)
    shown = _boards(**asked)
    context = {
        **asked,
        "boards": shown,
        "page": page_of(request, shown[0].leaders, 100) if asked["statistic"] else None,
        "columns": [c for c in boards.SEASON_COLUMNS if c.key != asked["statistic"]],
        "statistics": boards.TITLES,
        "duels_to_lead": boards.DUELS_TO_LEAD,
        "years": years(),
        "divisions": divisions(),
        "clubs": Club.objects.all(),
        "championships": Championship.public().select_related(None).only("slug", "name"),
        "behind": boards.is_behind(asked["statistic"]),
    }
    return render(request, "handbook/leaders.html", context)


@public_page()
def leaders_download(request: HttpRequest, format: str) -> HttpResponse:
    return download(boards.boards_table(_boards(**_asked(request))), format)


@public_page()
def record_book(request: HttpRequest) -> HttpResponse:
    context = {"entries": records.entries(), "behind": BESTS.is_behind()}
    return render(request, "handbook/records.html", context)


@public_page()
def records_download(request: HttpRequest, format: str) -> HttpResponse:
    return download(records.records_table(records.entries()), format)


@public_page()
def compare(request: HttpRequest) -> HttpResponse:
    aliases = Aliases()
    a, b = _pair(request, aliases)
    if a and b:
        shown = comparing.compare(a, b, aliases)
        context = {
            "comparison": shown,
            "pair": [shown.a, shown.b],
            "page": page_of(request, shown.meetings),
            "behind": boards.is_behind(),
        }
        return render(request, "handbook/compare.html", context)
    query = request.GET.get("q", "").strip()[:200]
    offered: list[tuple[Duellist, int]] = [(one, 0) for one in comparing.candidates(query, a)]
    if a and not query:
        offered = comparing.usual_opponents(a, aliases)
    return render(request, "handbook/choose.html", {"a": a, "query": query, "offered": offered})


@public_page()
def compare_download(request: HttpRequest, format: str) -> HttpResponse:
    aliases = Aliases()
    a, b = _pair(request, aliases)
    if not (a and b):
        raise BadRequest
    return download(comparing.meetings_table(comparing.compare(a, b, aliases)), format)


@public_page()
def latest_annual(request: HttpRequest) -> HttpResponse:
    if found := years():
        return redirect("annual", found[0])
    return render(request, "handbook/annual.html", {"behind": TALLIES.is_behind()})


@public_page()
def annual(request: HttpRequest, year: str) -> HttpResponse:
    context = {"annual": annuals.annual(int(year)), "years": years(), "behind": annuals.is_behind()}
    return render(request, "handbook/annual.html", context)


@public_page()
def annual_download(request: HttpRequest, year: str, format: str) -> HttpResponse:
    return download(annuals.annual_table(annuals.annual(int(year))), format)


def _asked(request: HttpRequest) -> dict[str, Any]:
    query = BoardQuery(data=request.GET)
    if not query.is_valid():
        raise BadRequest
    return dict(query.validated_data)


def _boards(
    selection: Selection, statistic: str | None, min_duels: int | None
) -> list[boards.Board]:
    lines = lines_of(selection)
    if statistic:
        return [boards.board(lines, statistic, min_duels)]
    return boards.boards(lines, min_duels)


def _pair(request: HttpRequest, aliases: Aliases) -> tuple[Duellist | None, Duellist | None]:
    """Whoever is named, first to last. Two names for one duellist count once."""
    slugs = [slug for side in "ab" if (slug := request.GET.get(side))]
    named = [*dict.fromkeys(comparing.surviving(slug, aliases) for slug in slugs), None, None]
    return named[0], named[1]
