from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt

from duellists.models.claims import acts_for
from duellists.models.clubs import Club
from eventlog import lanes
from tournaments.championships.programmes.showing import ShownProgramme
from tournaments.results.models.championships import Championship
from tournaments.results.standings.loading import played_so_far
from tournaments.results.standings.queries import table_of
from tournaments.results.standings.summary import STANDINGS
from website.kit.addresses import absolute
from website.kit.caching import never_cached, public_page
from website.kit.callers import caller_of
from website.kit.championships import championship_version, frame, visible
from website.kit.paging import page_of
from website.kit.qr_codes import code_for
from website.programmes.rounds import round_of
from website.venue.calendars import calendar_of
from website.venue.next_heats import whereabouts
from website.venue.ranks import rank_by_round, rank_chart

# Another site may frame the table, which has no script, no form and nothing private.
_FRAMEABLE = "default-src 'self'; script-src 'none'; base-uri 'none'; form-action 'none'"
_MOST_IN_A_CALENDAR = 200


@public_page(championship_version)
def where(request: HttpRequest, slug: str) -> HttpResponse:
    championship, query = visible(request, slug), request.GET.get("q", "")
    rows = whereabouts(ShownProgramme(championship, False), query)
    own = set(acts_for(caller_of(request).id).values_list("id", flat=True))
    rows.sort(key=lambda row: row.duellist.id not in own)
    context = {"page": page_of(request, rows, 200), "query": query, "own": own, "uses_htmx": True}
    return render(request, "venue/where.html", frame(request, championship, "where") | context)


@public_page(championship_version)
def ranks(request: HttpRequest, slug: str) -> HttpResponse:
    lanes.take()
    championship = visible(request, slug)
    rounds, rows = rank_by_round(played_so_far(championship.id))
    context = {
        "rounds": rounds,
        "page": page_of(request, rows, 100),
        "chart": rank_chart(rounds, rows),
    }
    return render(request, "venue/ranks.html", frame(request, championship, "ranks") | context)


@public_page(never_cached)
def share(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    context = {
        "code": code_for(request, championship.get_absolute_url()),
        **{name: absolute(request, reverse(name, args=[slug])) for name in ("embed", "calendar")},
    }
    return render(request, "venue/share.html", frame(request, championship, "share") | context)


@public_page(never_cached)
def print_round(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    championship = visible(request, slug)
    context = frame(request, championship, "")
    context["round"] = round_of(championship, number, context["may"]["score"])
    context["code"] = code_for(request, reverse("round", args=[slug, number]))
    return render(request, "venue/print_round.html", context)


@public_page(never_cached)
def print_standings(request: HttpRequest, slug: str) -> HttpResponse:
    championship = visible(request, slug)
    context = _table(championship) | {"code": code_for(request, championship.get_absolute_url())}
    return render(request, "venue/print_standings.html", context)


@xframe_options_exempt
@public_page(championship_version)
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    context = _table(get_object_or_404(Championship.public(), slug=slug))
    response = render(request, "venue/embed.html", context)
    response["Content-Security-Policy"] = _FRAMEABLE
    return response


@public_page(never_cached)
def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    lanes.take()
    championship = visible(request, slug)
    return calendar_of(request, championship.name, [championship])


@public_page(never_cached)
def club_calendar(request: HttpRequest, slug: str) -> HttpResponse:
    lanes.take()
    club = get_object_or_404(Club, slug=slug)
    return calendar_of(
        request, club.name, Championship.public().filter(club=club)[:_MOST_IN_A_CALENDAR]
    )


def _table(championship: Championship) -> dict[str, object]:
    return {
        "championship": championship,
        "rows": table_of(championship).duellists,
        "behind": STANDINGS.is_behind(championship.id),
    }
