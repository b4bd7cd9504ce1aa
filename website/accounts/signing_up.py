"""The sign-up form, wherever it is shown: on its own, at first start, or with an invitation."""

from typing import Any

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from duellists.accounts import links
from duellists.models.accounts import Account
from eventlog import counters
from website.accounts.forms import SignUpForm
from website.accounts.throttles import NewAccounts, too_often


def sign_up_page(
    request: HttpRequest, *, then: str, administrator: bool = False, **context: Any
) -> HttpResponse:
    if refusal := too_often(request, NewAccounts):
        return refusal
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        account = form.save(commit=False)
        account.is_superuser = administrator
        if _is_first_to_register(account):
            login(request, account, backend="django.contrib.auth.backends.ModelBackend")
            return redirect(then)
        form.add_error(None, "That account has just been made. Try signing in.")
    return render(request, "form.html", {"form": form, "submit": "Create account", **context})


@transaction.atomic
def _is_first_to_register(account: Account) -> bool:
    counters.advance(counters.REGISTER)
    if account.is_superuser and not links.needs_administrator():
        return False
    try:
        Account.objects.get_by_natural_key(account.username)
    except Account.DoesNotExist:
        account.save()
        return True
    return False
