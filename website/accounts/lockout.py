"""Wrong passwords lock a username for whoever typed them, and not for its owner."""

from hashlib import sha256
from ipaddress import IPv6Address
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone

from rules_engine.core.text import name_key
from website.accounts.addresses import SHARED_ALLOWANCE, AddressSource, source_of

WRONG_PASSWORDS = 5


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failures count against an account however its name is capitalised."""
    return name_key((credentials or request.POST).get("username") or "")


def client_address(request: HttpRequest) -> str | None:
    """Where a proxy hides addresses, each browser gets a made-up private one, from its cookie."""
    if source_of(request) is not AddressSource.HIDDEN:
        return request.META.get("REMOTE_ADDR")
    get_token(request)
    return str(IPv6Address(b"\xfd" + sha256(request.META["CSRF_COOKIE"].encode()).digest()[:15]))


def failure_limit(request: HttpRequest, credentials: dict[str, Any] | None) -> int:
    """A guesser who can change address at will must still run out of guesses."""
    if source_of(request) is AddressSource.CERTAIN:
        return WRONG_PASSWORDS
    recent = AccessAttempt.objects.filter(
        username=attempted_username(request, credentials),
        attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME,
    )
    failures = recent.aggregate(total=Sum("failures_since_start", default=0))["total"]
    return 0 if failures >= WRONG_PASSWORDS * SHARED_ALLOWANCE else WRONG_PASSWORDS
