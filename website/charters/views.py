from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from duellists.charters import operations
from duellists.models.clubs import Club
from website.kit.callers import caller_of, signed_in


@signed_in
@require_POST
def approve(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    operations.approve_club(caller_of(request), club=club.id)
    messages.success(request, f"{club} is approved.")
    return _back(request, club)


@signed_in
@require_POST
def suspend(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    operations.suspend_club(caller_of(request), club=club.id)
    if not club.approved:
        messages.success(request, f"{club} is declined. You can still approve it from its page.")
    return _back(request, club)


@signed_in
@require_POST
def lift_suspension(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    operations.lift_suspension(caller_of(request), club=club.id)
    messages.success(request, f"{club} is no longer suspended.")
    return _back(request, club)


def _back(request: HttpRequest, club: Club) -> HttpResponse:
    return redirect("clubs" if "from_list" in request.POST else club)
