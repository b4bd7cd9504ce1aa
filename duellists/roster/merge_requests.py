"""The requests to merge that concern an organizer."""

from django.db.models import QuerySet

from duellists.clubs.roles import within_duty
from duellists.models.clubs import Club, Duty
from duellists.models.merge_requests import MergeRequest
from duellists.models.roster import Duellist
from eventlog.operations import Caller


def merges_to_answer(caller: Caller) -> QuerySet[MergeRequest]:
    waiting = MergeRequest.standing().filter(declined=False)
    return within_duty(waiting, caller, Duty.ORGANIZE, "asked_of")


def merges_asked(caller: Caller) -> QuerySet[MergeRequest]:
    """One that was declined stays until it is withdrawn, so that its answer is seen."""
    return within_duty(MergeRequest.standing(), caller, Duty.ORGANIZE, "asked_by")


def merges_concerning(caller: Caller) -> QuerySet[MergeRequest]:
    return merges_to_answer(caller) | merges_asked(caller)


def merges_agreed(caller: Caller) -> list[tuple[Duellist, Duellist]]:
    """Each duplicate with its survivor, where one is in the caller's club and the other is not."""
    profiles = Duellist.objects.select_related("club")
    merged = list(profiles.filter(merged_into__isnull=False))
    survivors = profiles.in_bulk({one.merged_into for one in merged})
    own = set(within_duty(Club.objects.all(), caller, Duty.ORGANIZE, "id"))
    pairs = ((one, survivors[one.merged_into]) for one in merged)
    return [
        (one, into) for one, into in pairs if one.club != into.club and own & {one.club, into.club}
    ]
