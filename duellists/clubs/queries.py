from typing import Any

from django.db.models import QuerySet

from duellists.accounts.models import username_of
from duellists.clubs.models import Club


def officials(club: Club) -> QuerySet[Any]:
    roles = club.roles.annotate(username=username_of("account"))
    return roles.order_by("role", "username", "account")
