from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt

from duellists.accounts import links
from duellists.claims.models import acts_for
from duellists.clubs.models import Club
from duellists.web.callers import caller_of
from duellists.web.codes import code_for
from duellists.web.paging import page_of
from eventlog.caching import never_cached, public_page
from tournaments.championships.finding import championship_version, frame, visible
from tournaments.championships.models import Championship
from tournaments.programmes.rounds import round_of
from tournaments.programmes.showing import Showing
from tournaments.room.calendars import feed
from tournaments.room.ranks import rank_by_round, rank_chart
from tournaments.room.whereabouts import whereabouts
from tournaments.standings.queries import table_of
from tournaments.standings.seasons import current_season
from tournaments.standings.summary import STANDINGS

# Another site may frame the table, which has no script, no form and nothing private.
_FRAMEABLE = "default-src 'self'; script-src 'none'; base-uri 'none'; form-action 'none'"
_MOST_IN_A_FEED = 200


@public_page(championship_version)
def where(request: HttpRequest, slug: str) -> HttpResponse:
    championship, query = visible(request, slug), request.GET.get("q", "")
    rows = whereabouts(Showing(championship, False), query)
    own = set(acts_for(caller_of(request).id).values_list("id", flat=True))
    rows.sort(key=lambda row: row.duellist.id not in own)
    context = {"page": page_of(request, rows, 200), "query": query, "own": own, "polls": True}
    return render(request, "room/where.html", frame(request, championship, "where") | context)


@public_page(championship_version)
def ranks(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    rounds, rows = rank_by_round(current_season(championship.id))
    context = {
        "rounds": rounds,
        "page": page_of(request, rows, 100),
        "chart": rank_chart(rounds, rows),
    }
    return render(request, "room/ranks.html", frame(request, championship, "ranks") | context)


@public_page(never_cached)
def share(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    context = {
        "code": code_for(request, championship.get_absolute_url()),
        **{
            name: links.absolute(request, reverse(name, args=[slug]))
            for name in ("embed", "calendar")
        },
    }
    return render(request, "room/share.html", frame(request, championship, "share") | context)


@public_page(never_cached)
def print_round(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    championship = visible(request, slug)
    context = frame(request, championship, "")
    context["round"] = round_of(championship, number, context["may"]["score"])
    context["code"] = code_for(request, reverse("round", args=[slug, number]))
    return render(request, "room/print_round.html", context)


@public_page(never_cached)
def print_standings(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    context = _table(championship) | {"code": code_for(request, championship.get_absolute_url())}
    return render(request, "room/print_standings.html", context)


@xframe_options_exempt
@public_page(championship_version)
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    context = _table(get_object_or_404(Championship.public(), slug=slug))
    response = render(request, "room/embed.html", context)
    response["Content-Security-Policy"] = _FRAMEABLE
    return response


@public_page(never_cached)
def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    return feed(request, championship.name, [championship])


@public_page(never_cached)
def club_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    return feed(request, club.name, Championship.public().filter(club=club)[:_MOST_IN_A_FEED])


def _table(championship: Championship) -> dict[str, object]:
    return {
        "championship": championship,
        "rows": table_of(championship).duellists,
        "behind": STANDINGS.is_behind(championship.id),
    }
