"""The admin site's list of events, less hidden names. The log itself knows nothing of them."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from duellists.careers.projection import CHARACTER
from duellists.roster.models import HiddenName
from duellists.roster.projection import DUELLIST
from duellists.roster.veil import FREE_TEXT, Veil
from eventlog.admin import EventAdmin
from eventlog.models import StoredEvent
from rules_engine.careers.characters import BiographyWritten
from tournaments.archives.writing import NAMINGS

WITHHELD = "Withheld: the name is hidden."
_TELLING = (*NAMINGS, BiographyWritten.TYPE)

admin.site.unregister(StoredEvent)


@admin.register(StoredEvent)
class VeiledEventAdmin(EventAdmin):
    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        _blank(listing.result_list)
        return listing

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if event := super().get_object(request, *args, **kwargs):
            _blank([event])
        return event

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """An event that holds a hidden name is found only by its stream."""
        found, repeats = super().get_search_results(request, queryset, search_term)
        if not (search_term and HiddenName.objects.exists()):
            return found, repeats
        typed = reduce(or_, (Q(payload__contains=f'"{field}":') for field in FREE_TEXT))
        suspects = found.filter(typed | Q(type__in=_TELLING)).exclude(stream=search_term)
        return found.exclude(pk__in=[event.pk for event, _ in _secret(suspects)]), repeats


def _blank(events: Iterable[StoredEvent]) -> None:
    """With its salt, a payload could be guessed from the digest."""
    for event, shown in _secret(events):
        event.payload, event.salt = shown, ""


def _secret(events: Iterable[StoredEvent]) -> Iterator[tuple[StoredEvent, str]]:
    """Each that holds a hidden name, with what to show of it. The log spans every club."""
    hidden = HiddenName.objects.values_list("pk", flat=True)
    streams = {kind.stream(id) for id in hidden for kind in (DUELLIST, CHARACTER)}
    veil = Veil.over(HiddenName.objects.all())
    for event in events if streams else ():
        named = event.stream in streams and event.type in _TELLING
        if (shown := WITHHELD if named else veil.payload(event.payload)) != event.payload:
            yield event, shown
