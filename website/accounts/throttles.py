"""How often one address may try what needs no account, and one account guess its password."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from rest_framework.throttling import SimpleRateThrottle

from rules_engine.core import limits
from website.accounts.addresses import SHARED_ALLOWANCE, AddressSource, source_of
from website.kit.api_limits import Throttle
from website.kit.forms import notice


class ByAddress(SimpleRateThrottle):
    cache = Throttle.cache

    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"{type(self).__name__}:{self.get_ident(request)}"


class AllAddresses(SimpleRateThrottle):
    """A second limit on one kind of form, for addresses that may be made up."""

    cache = Throttle.cache

    def __init__(self, each: ByAddress) -> None:
        most, self.duration = each.parse_rate(each.rate)
        self.rate, self.num_requests = each.rate, (most or 0) * SHARED_ALLOWANCE
        self._form = type(each).__name__

    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"{self._form}:all"


class NewAccounts(ByAddress):
    rate = f"{limits.NEW_ACCOUNTS_AN_HOUR}/hour"


class Resets(ByAddress):
    rate = f"{limits.RESETS_AN_HOUR}/hour"


class SignIns(ByAddress):
    """The lock-out counts by username, so it would let one password be tried on every account."""

    rate = f"{limits.SIGN_INS_AN_HOUR}/hour"


class Guesses(SimpleRateThrottle):
    """Someone at a device that was left signed in meets no lock-out."""

    cache = Throttle.cache
    rate = f"{limits.GUESSES_AN_HOUR}/hour"

    def get_cache_key(self, request: Any, view: Any) -> str | None:
        return f"guesses:{request.user.pk}" if request.user.pk else None


def too_often(request: HttpRequest, kind: type[SimpleRateThrottle]) -> HttpResponse | None:
    """Counts a form that was sent. Past the rate, gives the page that says so."""
    if request.method != "POST":
        return None
    throttles = [own := kind()]
    if isinstance(own, ByAddress) and source_of(request) is AddressSource.PRESUMED:
        throttles.append(AllAddresses(own))
    for throttle in throttles:
        if not throttle.allow_request(request, None):  # type: ignore[arg-type]
            return _try_later(request, throttle)
    return None


def _try_later(request: HttpRequest, throttle: SimpleRateThrottle) -> HttpResponse:
    most, seconds = throttle.parse_rate(throttle.rate)
    wait = int(throttle.history[-1] + (seconds or 0) - throttle.now) + 1
    text = f"This form can be sent {most} times an hour. Try again later."
    response = notice(request, "Too many tries", text, status=429)
    response["Retry-After"] = wait
    return response


def throttled(
    kind: type[SimpleRateThrottle], view: Callable[..., Any]
) -> Callable[..., HttpResponse]:
    @wraps(view)
    def page(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        return too_often(request, kind) or view(request, **kwargs)

    return page
