from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from duellists.accounts.models import Account
from duellists.clubs.models import Club


def officials(club: Club) -> QuerySet[Any]:
    """A club's roles, each with its `username`: None if a restored log outlived the account."""
    username = Subquery(Account.objects.filter(pk=OuterRef("account")).values("username"))
    return club.roles.annotate(username=username).order_by("role", "username", "account")
