"""The part of the log that is one club's. It is read by stream, so no write has to index it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Exists, Max, Min, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat

from duellists.clubs.projection import CLUB
from duellists.models.clubs import Club
from duellists.models.roster import Duellist
from duellists.models.tombstones import Tombstone
from duellists.roster.projection import DUELLIST
from eventlog import codec
from eventlog.database import batched
from eventlog.models import StoredEvent
from rules_engine.core.event import CommandSpan
from rules_engine.people.duellists import DuellistRegistered, Transferred
from tournaments.championships.circuits.models import Circuit
from tournaments.changes.plays import NO_PLAYS
from tournaments.changes.words.registry import WORDS
from tournaments.imports.models import PastImport
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.rulings.protests.models import Protest
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.models import Sponsor

_OF_A_DUELLIST = (DUELLIST.name, "character")
_NEVER_MOVED = "[]"


class Logged(NamedTuple):
    position: int
    stream: str
    type: str
    command: str


class ClubLog:
    """Only the events that have words."""

    def __init__(self, club: str) -> None:
        self._club = club

    def commands(self) -> list[CommandSpan]:
        """Newest first."""
        return sorted(self.spans.values(), reverse=True)

    @cached_property
    def spans(self) -> dict[str, CommandSpan]:
        """By the id of each command."""
        rows = self._events().values("command").annotate(Min("position"), Max("position"))
        spans = {
            row["command"]: CommandSpan(row["position__min"], row["position__max"]) for row in rows
        }
        for position, _, _, command in self._of_transferred:
            first, last = spans.get(command, (position, position))
            spans[command] = CommandSpan(min(first, position), max(last, position))
        return spans

    def between(self, first: int, last: int) -> list[Logged]:
        rows = self._events().filter(position__range=(first, last)).values_list(*Logged._fields)
        others = (one for one in self._of_transferred if first <= one.position <= last)
        return sorted([*map(Logged._make, rows), *others])

    def _events(self) -> QuerySet[StoredEvent]:
        first, *others = self._streams()
        return _told().filter(stream__in=first.union(*others, all=True))

    def _streams(self) -> Iterator[QuerySet[Any, Any]]:
        club = self._club
        for kind in (CLUB.name, "docket"):
            yield _streams_of(Club.objects.filter(id=club), Value(kind))
        for kind in _OF_A_DUELLIST:
            members = Duellist.objects.filter(club=club, former_clubs_json=_NEVER_MOVED)
            yield _streams_of(members, Value(kind))
            yield _streams_of(_removed_duellists(moved=False).filter(club=club), Value(kind))
        for model in (Championship, Duel, Circuit, Sponsor, Protest):
            yield _streams_of(model.objects.filter(club=club), Value(model._meta.model_name))
        yield _streams_of(Contract.objects.filter(sponsor__club=club), Value("contract"))
        yield _streams_of(PastImport.objects.filter(club=club), Value("import"))
        yield _streams_of(Tombstone.objects.filter(club=club).exclude(kind=DUELLIST.name), "kind")

    @cached_property
    def _of_transferred(self) -> list[Logged]:
        """A duellist's changes are those of the club of their time. A transfer is both clubs'."""
        moved = Duellist.objects.exclude(former_clubs_json=_NEVER_MOVED)
        ours = moved.filter(Q(club=self._club) | Q(former_clubs_json__contains=self._club))
        found, homes = [], dict[str, str]()
        # A tombstone does not list former clubs, so those of any club may have been this one's.
        removed = _removed_duellists(moved=True).values_list("id", flat=True)
        for ids in batched([*ours.values_list("id", flat=True), *removed]):
            events = _told().filter(stream__in=[f"{k}:{id}" for id in ids for k in _OF_A_DUELLIST])
            rows = events.order_by("position").values_list(*Logged._fields, "schema", "payload")
            for *columns, schema, payload in rows:
                logged = Logged(*columns)
                who = logged.stream.partition(":")[2]
                before = homes.get(who)
                event = codec.decode(logged.type, schema, payload)
                if isinstance(event, DuellistRegistered | Transferred):
                    homes[who] = event.club
                if self._club in (before, homes[who]):
                    found.append(logged)
        return found


def _told() -> QuerySet[StoredEvent]:
    return StoredEvent.objects.filter(NO_PLAYS).filter(type__in=WORDS).order_by()


def _removed_duellists(moved: bool) -> QuerySet[Tombstone]:
    """Those who were ever transferred, or those who never were."""
    own = Concat(Value(DUELLIST.stream("")), OuterRef("id"), output_field=TextField())
    transferred = Exists(StoredEvent.objects.filter(stream=own, type=Transferred.TYPE))
    return Tombstone.objects.filter(transferred if moved else ~transferred, kind=DUELLIST.name)


def _streams_of(rows: QuerySet[Any], kind: Value | str) -> QuerySet[Any, Any]:
    name = Concat(kind, Value(":"), "id", output_field=TextField())
    streams: QuerySet[Any, Any] = rows.order_by().annotate(its_stream=name).values("its_stream")
    return streams
