from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from duellists.clubs.roles import within_duty
from duellists.models.clubs import Club, Duty
from eventlog.database import snapshot
from rules_engine.core.errors import Refused
from tournaments.changes.change import change_of, changes_of
from tournaments.changes.operations import undo_change
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.forms import command_key
from website.kit.paging import page_of


@signed_in
def changes(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)
    with snapshot():
        page = page_of(request, changes_of(club.id), 25)
        return render(request, "changes/changes.html", _context(club, page=page))


@signed_in
def undo(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    club, refusal = permitted(request, Duty.ORGANIZE, Club, slug), None
    change = change_of(club.id, id)
    if request.method != "POST" and change.confirming_page and not change.instead:
        return redirect(change.confirming_page)
    if request.method == "POST":
        sentence = change.sentence
        try:
            undo_change(caller_of(request, command_key(request)), club=club.id, change=id)
        except Refused as error:
            refusal, change = error, change_of(club.id, id)
        else:
            messages.success(request, f"Undone: {sentence}")
            return redirect(_after_undoing(request, club))
    return render(request, "changes/undo.html", _context(club, change=change, refusal=refusal))


def _after_undoing(request: HttpRequest, club: Club) -> str:
    """What was undone may have been the caller's own role, or the restoring of the club."""
    own = within_duty(Club.objects.filter(id=club.id), caller_of(request), Duty.ORGANIZE, "id")
    return reverse("club_changes", args=[club.slug]) if own.exists() else reverse("home")


def _context(club: Club, **more: Any) -> dict[str, Any]:
    return {"club": club, "zone": ZoneInfo(club.time_zone), **more}
