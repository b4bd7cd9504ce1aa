from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from duellists.accounts import deletion, links, operations
from duellists.models.accounts import Account, Token
from duellists.models.claims import Claim
from duellists.models.clubs import ClubRole
from eventlog.operations import Caller
from tournaments.mail.models import Subscription
from tournaments.mail.operations import choose_mail
from website.accounts.forms import DeletionForm, EmailChoiceForm, EmailForm, TokenForm
from website.accounts.signing_up import sign_up_page
from website.kit.callers import caller_of, signed_in
from website.kit.forms import form_page, notice


def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not links.opens_setup(token):
        text = "It works once, for a day. Sign in, or start the service again for a new link."
        return notice(request, "This link is no longer good", text, status=404)
    return sign_up_page(
        request,
        title="Create the first administrator",
        lead="This account runs the site. Next you will found your club.",
        then="/clubs/new/",
        administrator=True,
    )


def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGN_UP:
        text = "Ask your club's organizer for an invitation link."
        return notice(request, "Sign-up is by invitation", text, status=403)
    lead = "Officials need one. With one, a player can submit a car and be told of the next duel."
    return sign_up_page(request, title="Create an account", lead=lead, then="/account/")


@never_cache
@signed_in
def account(request: HttpRequest) -> HttpResponse:
    def save(caller: Caller, data: dict[str, Any]) -> str:
        wanted = data.get("wanted", False)
        choose_mail(caller, wanted=wanted, address=data["email"])
        if wanted and not Subscription.of(caller.id).is_confirmed:
            messages.success(request, f"A link is on its way to {data['email']}. Open it to start.")
        else:
            messages.success(request, "Your e-mail settings are saved.")
        return "/account/"

    subscription = Subscription.of(caller_of(request).id)
    me = subscription.account
    roles = ClubRole.objects.filter(account=me.pk).select_related("club")
    return form_page(
        request,
        EmailChoiceForm if settings.SENDS_EMAIL else EmailForm,
        save,
        initial={"email": me.email, "wanted": subscription.wanted},
        template="accounts/account.html",
        roles=roles.order_by("club__sort_name", "role"),
        subscription=subscription,
        tokens=me.tokens.all(),
        claims=Claim.listed().filter(account=me.pk),
    )


@never_cache
@signed_in
def new_token(request: HttpRequest) -> HttpResponse:
    def create(caller: Caller, data: dict[str, Any]) -> HttpResponse:
        token = Token.objects.get(id=operations.create_token(caller, name=data["name"]))
        return render(request, "accounts/token.html", {"token": token})

    lead = "A token lets a program do whatever you can do, until you revoke it."
    return form_page(request, TokenForm, create, title="New API token", lead=lead, submit="Create")


@signed_in
@require_POST
def revoke_token(request: HttpRequest, id: str) -> HttpResponse:
    operations.revoke_token(caller_of(request), token=id)
    messages.success(request, "The token is revoked.")
    return redirect("account")


# Not `signed_in`, which would keep an unsent form, password and all, in the session.
@never_cache
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    def delete(caller: Caller, data: dict[str, Any]) -> str:
        deletion.require_password(Account.objects.get(pk=caller.id), data["password"])
        deletion.delete_account(caller)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return "/"

    lead = (
        "This cannot be undone. Your roles, claims, tokens and waiting reports go. Results and "
        "rulings stand, and so do your duellists' names: hide those first if you want them gone."
    )
    title, submit = "Delete your account", "Delete my account"
    return form_page(request, DeletionForm, delete, title=title, lead=lead, submit=submit)


def password_reset(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_EMAIL:
        text = "This site sends no e-mail. Ask its administrator to make you a reset link."
        return notice(request, "Forgot your password?", text)
    view = auth_views.PasswordResetView.as_view(
        template_name="form.html",
        token_generator=links.RESET_TOKENS,
        email_template_name="accounts/reset_email.txt",
        subject_template_name="accounts/reset_subject.txt",
        extra_email_context={"site_url": settings.SITE_URL},
        extra_context={"submit": "Send me a link"},
    )
    response: HttpResponse = view(request)  # type: ignore[assignment]
    return response
