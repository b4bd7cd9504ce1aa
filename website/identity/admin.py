"""The admin site's list of events, less hidden names and sealed designs."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from duellists.careers.projection import CHARACTER
from duellists.models.roster import HiddenName
from duellists.roster.blanked_events import blanked_payloads
from duellists.roster.hiding import NameBlanker, everyone_hidden
from duellists.roster.projection import DUELLIST
from eventlog.models import StoredEvent
from rules_engine.careers.characters import BiographyWritten
from rules_engine.duel.staging import MARK
from tournaments.championships.archives.writing import NAMINGS
from tournaments.garages.sealed_log import sealed_events
from website.desk.log import EventAdmin
from website.kit.callers import caller_of

WITHHELD = "Withheld: the name is hidden."
SEALED = json.dumps("Sealed: you compete against this vehicle or design.")
_TELLING = (*NAMINGS, BiographyWritten.TYPE)

admin.site.unregister(StoredEvent)


@admin.register(StoredEvent)
class BlankedEventAdmin(EventAdmin):
    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        _withhold_sealed(request, listing.result_list)
        _blank(listing.result_list)
        return listing

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if event := super().get_object(request, *args, **kwargs):
            _withhold_sealed(request, [event])
            _blank([event])
        return event

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """An event that holds a hidden name or a sealed design is found only by its stream."""
        found, repeats = super().get_search_results(request, queryset, search_term)
        if search_term:
            found = found.exclude(sealed_events(caller_of(request)) & ~Q(stream=search_term))
        if not (search_term and HiddenName.objects.exists()):
            return found, repeats
        suspects = found.exclude(stream=search_term).iterator()
        return found.exclude(pk__in=[event.pk for event, _ in _secret(suspects)]), repeats


def _withhold_sealed(request: HttpRequest, events: Iterable[StoredEvent]) -> None:
    listed = {event.pk: event for event in events}
    for position in StoredEvent.objects.filter(
        sealed_events(caller_of(request)), pk__in=listed
    ).values_list("pk", flat=True):
        listed[position].payload, listed[position].salt = SEALED, ""


def _blank(events: Iterable[StoredEvent]) -> None:
    """With its salt, a payload could be guessed from the digest."""
    for event, shown in _secret(events):
        event.payload, event.salt = shown, ""


def _secret(events: Iterable[StoredEvent]) -> Iterator[tuple[StoredEvent, str]]:
    """Each that holds a hidden name, with what to show of it. The log spans every club."""
    hidden = HiddenName.objects.values_list("pk", flat=True)
    streams = {kind.stream(id) for id in hidden for kind in (DUELLIST, CHARACTER)}
    blanker = NameBlanker.over(everyone_hidden())
    for event in events if streams else ():
        named = event.stream in streams and event.type in _TELLING
        shown = WITHHELD if named else _blanked(event, blanker)
        if shown != event.payload:
            yield event, shown


def _blanked(event: StoredEvent, blanker: NameBlanker) -> str:
    if event.stream.startswith(DUELLIST.stream("")) and event.type in NAMINGS:
        return event.payload
    # A thing's id spells its name, and the event that named it is not at hand.
    [shown] = blanked_payloads([event.payload], event.stream.partition(":")[2], blanker)
    return re.sub(f'"{MARK}\\w+"', lambda id: blanker(id[0]), shown)
