from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404

from duellists.clubs.roles import require
from duellists.models.clubs import Duty
from duellists.models.naming import N
from eventlog.operations import Caller

_UNSENT = "unsent_form"
_LARGEST_KEPT = 200_000


def caller_of(request: HttpRequest, key: str | None = None) -> Caller:
    user: Any = request.user
    return Caller(user.pk or "", user.is_superuser, key)


def permitted(request: HttpRequest, duty: Duty, model: type[N], slug: str) -> N:
    """A club, or something of a club's, for a form that only some may be shown."""
    row = get_object_or_404(model, slug=slug)
    require(caller_of(request), duty, getattr(row, "club_id", row.id))
    return row


def signed_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Like `login_required`, but a form sent after the session ended is kept, to be shown again."""
    guarded = login_required(view)

    @wraps(view)
    def page(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        lost = not request.user.is_authenticated and "command" in request.POST
        if lost and len(typed := request.POST.urlencode()) <= _LARGEST_KEPT:
            request.session[_UNSENT] = [request.path, typed]
        return guarded(request, **kwargs)

    return page


def unsent_form(request: HttpRequest) -> QueryDict | None:
    if request.session.get(_UNSENT, [None])[0] != request.path:
        return None
    return QueryDict(request.session.pop(_UNSENT)[1], mutable=True)
