"""The links in a message. Opening one changes nothing, since mail programs open links unasked."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from eventlog.operations import Caller
from tournaments.mail import operations
from website.kit.callers import caller_of
from website.kit.forms import notice


@never_cache
def confirm(request: HttpRequest, secret: str) -> HttpResponse:
    link = operations.confirmation_for(secret)
    if request.method == "POST":
        operations.confirm_address(caller_of(request), secret=secret)
        text = "What needs you will be sent to it. Every message has a link to stop them."
        return notice(request, "Your address is confirmed", text)
    lead = f"What needs the account “{link.account}” will then be sent to {link.address}."
    context = {"title": "Confirm your address", "lead": lead, "submit": "Confirm"}
    return render(request, "needs/link.html", context)


# A mail program's own button posts here with no token (RFC 8058). The session plays no part.
@csrf_exempt
@never_cache
def stop(request: HttpRequest, secret: str) -> HttpResponse:
    if operations.subscription_for(secret).wanted and request.method != "POST":
        lead = "What needs you will still be listed on Home when you sign in."
        context = {"title": "Stop the e-mail?", "lead": lead, "submit": "Stop it"}
        return render(request, "needs/link.html", context)
    if request.method == "POST":
        operations.stop_mail(Caller(""), secret=secret)
    return notice(request, "The e-mail has stopped", "You can start it again from your account.")
