from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from duellists.careers.ratings import RATINGS
from duellists.careers.records import BESTS
from duellists.careers.tallies import TALLIES
from duellists.models.aliases import Aliases
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from eventlog import lanes
from tournaments.careers.handbook import annuals, comparing, leaderboards, records, stored
from tournaments.careers.handbook.ranking import LEADERBOARDS
from tournaments.careers.handbook.selection import Selection, lines_of
from tournaments.careers.handbook.stored import divisions, years
from tournaments.results.models.championships import Championship
from website.handbook.finding import annual_or_404, survivor_or_404
from website.handbook.serializers import LeaderboardQuery
from website.kit.caching import public_page
from website.kit.downloads import download
from website.kit.paging import page_of

_OFFERED = 50


@public_page()
def leaders(request: HttpRequest) -> HttpResponse:
    asked = _asked(request)
    shown = stored.leaderboards_of(asked["selection"], asked["statistic"], asked["min_duels"])
    context = {
        **asked,
        "leaderboards": shown,
        "page": page_of(request, shown[0].leaders, 100) if asked["statistic"] else None,
        "columns": [c for c in leaderboards.SEASON_COLUMNS if c.key != asked["statistic"]],
        "statistics": leaderboards.TITLES,
        "duels_to_lead": leaderboards.DUELS_TO_LEAD,
        "years": years(),
        "divisions": divisions(),
        "clubs": Club.objects.all(),
        "championships": _offered(asked["selection"]),
        "behind": LEADERBOARDS.is_behind(),
    }
    return render(request, "handbook/leaders.html", context)


@public_page()
def leaders_download(request: HttpRequest, format: str) -> HttpResponse:
    lanes.take()
    asked = _asked(request)
    shown = leaderboards.rank_lines(
        lines_of(asked["selection"]), asked["statistic"], asked["min_duels"]
    )
    return download(leaderboards.leaderboards_table(shown), format)


@public_page()
def record_book(request: HttpRequest) -> HttpResponse:
    context = {"entries": records.entries(records.NAMED), "behind": BESTS.is_behind()}
    return render(request, "handbook/records.html", context)


@public_page()
def records_download(request: HttpRequest, format: str) -> HttpResponse:
    lanes.take()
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
            "behind": TALLIES.is_behind() or RATINGS.is_behind(),
        }
        return render(request, "handbook/compare.html", context)
    query = request.GET.get("q", "").strip()[:200]
    offered: list[tuple[Duellist, int]] = [(one, 0) for one in comparing.candidates(query, a)]
    if a and not query:
        offered = comparing.usual_opponents(a, aliases)
    return render(request, "handbook/choose.html", {"a": a, "query": query, "offered": offered})


@public_page()
def compare_download(request: HttpRequest, format: str) -> HttpResponse:
    lanes.take()
    aliases = Aliases()
    a, b = _pair(request, aliases)
    if not (a and b):
        raise BadRequest
    return download(comparing.meetings_table(comparing.compare(a, b, aliases)), format)


@public_page()
def latest_annual(request: HttpRequest) -> HttpResponse:
    if found := years():
        return redirect("annual", found[0])
    return render(request, "handbook/annual.html", {"behind": LEADERBOARDS.is_behind()})


@public_page()
def annual(request: HttpRequest, year: str) -> HttpResponse:
    shown = annual_or_404(year)
    context = {
        "annual": shown,
        "champions": page_of(request, shown.champions, annuals.CHAMPIONS_A_PAGE, "champions"),
        "page": page_of(request, shown.lines, annuals.LINES_A_PAGE),
        "years": years(),
        "behind": annuals.is_behind(),
    }
    return render(request, "handbook/annual.html", context)


@public_page()
def annual_download(request: HttpRequest, year: str, format: str) -> HttpResponse:
    lanes.take()
    return download(annuals.annual_table(annual_or_404(year)), format)


def _asked(request: HttpRequest) -> dict[str, Any]:
    query = LeaderboardQuery(data=request.GET)
    if not query.is_valid():
        raise BadRequest
    return dict(query.validated_data)


def _offered(selection: Selection) -> list[Championship]:
    """The newest, or the chosen club's. Any other is reached by choosing its club first."""
    rows = Championship.public().select_related(None).only("slug", "name")
    found = list(rows.filter(club=selection.club) if selection.club else rows[:_OFFERED])
    chosen = selection.championship
    return [chosen, *found] if chosen and chosen not in found else found


def _pair(request: HttpRequest, aliases: Aliases) -> tuple[Duellist | None, Duellist | None]:
    """Whoever is named, first to last. Two names for one duellist count once."""
    slugs = [slug for side in "ab" if (slug := request.GET.get(side))]
    named = [*dict.fromkeys(survivor_or_404(slug, aliases) for slug in slugs), None, None]
    return named[0], named[1]
