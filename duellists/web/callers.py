from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from duellists.clubs.roles import Duty, require
from duellists.naming import N
from eventlog.operations import Caller


def caller_of(request: HttpRequest, key: str | None = None) -> Caller:
    user: Any = request.user
    return Caller(user.pk or "", user.is_superuser, key)


def permitted(request: HttpRequest, duty: Duty, model: type[N], slug: str) -> N:
    """A club, or something of a club's, for a form that only some may be shown."""
    row = get_object_or_404(model, slug=slug)
    require(caller_of(request), duty, getattr(row, "club_id", row.id))
    return row
