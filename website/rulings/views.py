from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from duellists.clubs.roles import duties
from duellists.models.clubs import Club
from tournaments.results.models.rulings import Ruling
from tournaments.results.positions import position_after
from website.kit.caching import public_page
from website.kit.callers import caller_of
from website.kit.paging import page_of
from website.rulings.register import KIND_CHOICES, RulingFilter


@public_page()
def ruling(request: HttpRequest, number: int) -> HttpResponse:
    found = get_object_or_404(Ruling.listed(), number=number)
    context = {"ruling": found, "may": duties(caller_of(request), found.club_id)}
    context["position_after"] = position_after(found)
    return render(request, "rulings/ruling.html", context)


@public_page()
def register(request: HttpRequest) -> HttpResponse:
    found = RulingFilter(request.GET, Ruling.listed())
    context = {
        "page": page_of(request, found.qs if found.is_valid() else Ruling.objects.none()),
        "clubs": Club.objects.filter(id__in=Ruling.objects.values("club")),
        "kinds": KIND_CHOICES,
    }
    return render(request, "rulings/register.html", context)
