from typing import Any

from django.db.models import Q, QuerySet

from duellists.models.accounts import username_of
from duellists.models.clubs import Club, Duty, clubs_where
from duellists.models.naming import fold
from eventlog.operations import Caller


def officials(club: Club) -> QuerySet[Any]:
    roles = club.roles.annotate(username=username_of("account"))
    return roles.order_by("role", "username", "account")


def namesakes(caller: Caller, name: str, but: str = "") -> list[Club]:
    """The clubs of this name that the caller can see. `but` is the id of one to leave out."""
    seen = (
        Q()
        if caller.is_administrator
        else Q(approved=True) | Q(id__in=clubs_where(caller.id, Duty.SCORE))
    )
    return list(Club.objects.filter(seen, sort_name=fold(name)).exclude(id=but))
