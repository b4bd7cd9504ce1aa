from typing import Any

from django.db.models import QuerySet

from duellists.models.accounts import username_of
from duellists.models.clubs import Club


def officials(club: Club) -> QuerySet[Any]:
    roles = club.roles.annotate(username=username_of("account"))
    return roles.order_by("role", "username", "account")
