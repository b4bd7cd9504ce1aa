from django.db.models import Count, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from duellists.careers import handbook
from duellists.careers.summary import CAREERS
from duellists.clubs.queries import officials
from duellists.clubs.roles import duties
from duellists.models.claims import Claim
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from rules_engine.people.clubs import Role
from tournaments.careers.handbook.leaderboards import DUELS_TO_LEAD
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.standings.queries import titles
from tournaments.results.standings.summary import STANDINGS
from website.home import queries
from website.kit.caching import public_page
from website.kit.callers import caller_of
from website.kit.paging import page_of

_MOST_WAITING = 50
_LEADERBOARDS = {"wins": "Most wins", "tha": "Best shots (THA)", "cka": "Deadliest (CKA)"}


@public_page()
def home(request: HttpRequest) -> HttpResponse:
    regulars = handbook.with_duels(handbook.careers(), DUELS_TO_LEAD)
    leaderboards = [
        (key, title, handbook.best(regulars, key)[:5]) for key, title in _LEADERBOARDS.items()
    ]
    suspended = Club.objects.filter(suspended=True).values("id")
    duels = Duel.objects.exclude(club__in=suspended).select_related("championship", "club")
    context = {
        "cards": queries.cards(Championship.public().exclude(club__in=suspended)[:6]),
        "duels": duels.filter(is_open=False).select_related("winner")[:8],
        "live": duels.filter(is_open=True)[:8],
        "leaderboards": [leaderboard for leaderboard in leaderboards if leaderboard[2]],
        "duels_to_lead": DUELS_TO_LEAD,
        "behind": STANDINGS.is_behind() or CAREERS.is_behind(),
    }
    return render(request, "home/home.html", context)


@public_page()
def championships(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Championship.public(), 24)
    context = {"page": page, "cards": queries.cards(page), "behind": STANDINGS.is_behind()}
    return render(request, "home/championships.html", context)


@public_page()
def clubs(request: HttpRequest) -> HttpResponse:
    counts = {
        f"{rows.model._meta.model_name}_count": Subquery(
            rows.filter(club=OuterRef("id"))
            .order_by()
            .values("club")
            .annotate(count=Count("*"))
            .values("count")
        )
        for rows in (Duellist.listed(), Championship.public(), Duel.objects.all())
    }
    page = page_of(request, Club.objects.annotate(**counts))
    new = Club.awaiting_approval()[:_MOST_WAITING] if caller_of(request).is_administrator else []
    waiting = [(club, _organizers(club)) for club in new]
    return render(request, "home/clubs.html", {"page": page, "waiting": waiting})


def _organizers(club: Club) -> list[str]:
    organizers = officials(club).filter(role=Role.ORGANIZER)
    return [one.username for one in organizers if one.username]


@public_page()
def club(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Club, slug=slug)
    seen = Championship.seen_by(caller_of(request)).filter(club=found)
    seasons = page_of(request, seen, 12, "championships_page")
    alone = found.duels.filter(championship=None).select_related("winner")
    context = {
        "club": found,
        "seasons": seasons,
        "cards": queries.cards(seasons),
        "titles": page_of(request, titles().filter(championship__club=found), 12, "titles"),
        "duels": page_of(request, alone, 20, "duels_page"),
        "page": page_of(
            request, Duellist.listed().filter(club=found).select_related("career"), 100
        ),
        "may": duties(caller_of(request), found.id),
        "arriving": Duellist.objects.filter(moving_to=found.id),
        "waiting": Claim.objects.filter(duellist__club=found, approved=False).count,
        "behind": STANDINGS.is_behind() or CAREERS.is_behind(),
    }
    return render(request, "home/club.html", context)


@public_page()
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    found = {kind: rows for kind, rows in queries.search(query).items() if rows}
    return render(request, "home/search.html", {"query": query, "found": found})
