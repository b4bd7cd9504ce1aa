from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from duellists.clubs import operations
from duellists.clubs.projection import CLUB
from duellists.clubs.queries import officials
from duellists.models.accounts import Account
from duellists.models.claims import Claim
from duellists.models.clubs import Club, Duty, Invitation
from eventlog import store, visibility
from eventlog.errors import NotFound
from eventlog.operations import Caller
from rules_engine.core.errors import Refused
from rules_engine.people.clubs import Role
from rules_engine.people.slips import about_giving_up, about_revoking
from website.accounts.signing_up import sign_up_page
from website.clubs.forms import EditClubForm, NewClubForm
from website.kit.addresses import absolute
from website.kit.callers import caller_of, permitted, signed_in
from website.kit.declared_forms import form_for
from website.kit.forms import PlainForm, form_page, notice
from website.kit.slips import meant_in

_WORK = {
    Role.SCORER: "A scorer records the club's duels, live or from a sheet.",
    Role.REFEREE: "A referee records the club's duels, and makes rulings on them.",
    Role.ORGANIZER: "An organizer runs the club's championships, makes rulings and gives roles.",
}


@signed_in
def new_club(request: HttpRequest) -> HttpResponse:
    def found(caller: Caller, data: dict[str, Any]) -> Club:
        return Club.objects.get(id=operations.found_club(caller, **data))

    lead = "You will be its organizer. Only the name is needed."
    if not (caller_of(request).is_administrator or settings.OPEN_CLUBS):
        lead += " You can start at once, and it goes public when an administrator approves it."
    return form_page(
        request, NewClubForm, found, title="Found a club", lead=lead, submit="Found club"
    )


@signed_in
def edit_club(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)

    def save(caller: Caller, data: dict[str, Any]) -> Club:
        operations.describe_club(caller, club=club.id, **data)
        return club

    return form_page(
        request,
        EditClubForm,
        save,
        initial=vars(club),
        title="Edit club",
        up=club,
        removal="remove_club",
    )


@never_cache
@signed_in
def club_officials(request: HttpRequest, slug: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)

    def appoint(caller: Caller, data: dict[str, Any]) -> str:
        if data["username"]:
            account = operations.grant_role(caller, club=club.id, **data)
            messages.success(request, f"{_username(account)} now has the {data['role']}'s role.")
        else:
            operations.invite(caller, club=club.id, role=data["role"])
            messages.success(request, "The invitation is ready. Send its link, which is below.")
        return request.path

    invitations = [
        (invitation, absolute(request, invitation.get_absolute_url()))
        for invitation in Invitation.open().filter(club=club.id)
    ]
    return form_page(
        request,
        form_for(operations.grant_role, "role", "username"),
        appoint,
        initial={"role": Role.SCORER},
        template="clubs/officials.html",
        club=club,
        officials=officials(club),
        invitations=invitations,
        claims=Claim.listed().filter(duellist__club=club),
    )


@signed_in
@require_POST
def revoke_role(request: HttpRequest, slug: str, account: str, role: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)
    if role not in set(Role):
        raise NotFound("There is no such role.")
    caller = caller_of(request)
    try:
        if not meant_in(request) and (asking := _ask_first(request, club, account, Role(role))):
            return asking
        operations.revoke_role(caller, club=club.id, account=account, role=Role(role))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{_username(account)} no longer has the {role}'s role.")
        if account == caller.id and role == Role.ORGANIZER:
            return redirect(club)
    return redirect("club_officials", slug)


def _username(account: str) -> str:
    found = Account.objects.filter(pk=account).values_list("username", flat=True).first()
    return found or "That account"


def _ask_first(request: HttpRequest, club: Club, account: str, role: Role) -> HttpResponse | None:
    """None if the account does not have the role."""
    state = store.load(CLUB, club.id).state
    if account == caller_of(request).id:
        title, submit = "Give up your role?", "Give it up"
        slips = about_giving_up(state, account, role)
    else:
        title, submit = "Revoke this role?", "Revoke it"
        slips = about_revoking(state, account, role, _username(account))
    if not slips:
        return None
    context = {
        "title": title,
        "submit": submit,
        "slip": slips[0],
        "up": club,
        "cancel_to": reverse("club_officials", args=[club.slug]),
    }
    return render(request, "clubs/revoke_role.html", context)


@signed_in
@require_POST
def withdraw_invitation(request: HttpRequest, slug: str, id: str) -> HttpResponse:
    club = permitted(request, Duty.ORGANIZE, Club, slug)
    operations.withdraw_invitation(caller_of(request), club=club.id, invitation=id)
    return redirect("club_officials", slug)


@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    try:
        offer = operations.valid_invitation(token)
    except NotFound as refusal:
        return notice(request, "This link is no longer good", str(refusal), status=404)
    visibility.admit(offer.club)
    club = Club.objects.get(id=offer.club)
    title, work = f"Join {club.name} as {offer.role}", _WORK[Role(offer.role)]
    if not request.user.is_authenticated:
        sign_in = f"{reverse('login')}?next={request.path}"
        lead = f"{work} Create an account first."
        return sign_up_page(request, then=request.path, title=title, lead=lead, sign_in=sign_in)

    def accept(caller: Caller, data: dict[str, Any]) -> Club:
        operations.accept_invitation(caller, token=token)
        messages.success(request, f"You are now this club's {offer.role}.")
        return club

    lead = f"{work} You are signed in as {request.user.get_username()}."
    return form_page(
        request, PlainForm, accept, title=title, lead=lead, submit="Accept invitation", up=club
    )
