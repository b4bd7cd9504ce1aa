from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from duellists.clubs.roles import duties
from duellists.web.callers import caller_of
from eventlog.caching import public_page
from tournaments.rulings.models import Ruling


@public_page()
def ruling(request: HttpRequest, number: int) -> HttpResponse:
    found = get_object_or_404(Ruling.listed(), number=number)
    context = {"ruling": found, "may": duties(caller_of(request), found.club_id)}
    return render(request, "rulings/ruling.html", context)
