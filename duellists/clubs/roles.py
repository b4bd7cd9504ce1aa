"""Who may do what in a club. Operations enforce this; pages only use it to hide buttons."""

from typing import Any

from django.db.models import QuerySet

from duellists.models.clubs import Duty, clubs_where, unapproved_clubs
from eventlog.errors import Forbidden
from eventlog.operations import Caller


def may(caller: Caller, duty: Duty, club: str) -> bool:
    if caller.is_administrator:
        return True
    return bool(caller.id) and clubs_where(caller.id, duty).filter(club=club).exists()


def require(caller: Caller, duty: Duty, club: str) -> None:
    if not may(caller, duty, club):
        holders = " or ".join(f"{role}s" for role in duty.value)
        raise Forbidden(f"Only this club's {holders} can do that.")


def duties(caller: Caller, club: str) -> dict[str, bool]:
    return {duty.name.lower(): may(caller, duty, club) for duty in Duty}


def clubs_hidden_from(caller: Caller) -> set[str]:
    """To all but its officials and administrators, nothing of an unapproved club exists."""
    if caller.is_administrator or not (unapproved := unapproved_clubs()):
        return set()
    return unapproved.difference(clubs_where(caller.id, Duty.SCORE) if caller.id else [])


def within_duty(
    rows: QuerySet[Any], caller: Caller, duty: Duty, club: str = "club"
) -> QuerySet[Any]:
    """The rows of clubs in which the caller has a duty. `club` is the path to a row's club."""
    if caller.is_administrator:
        return rows
    return rows.filter(**{f"{club}__in": clubs_where(caller.id, duty)})
