"""The parts of the log that are sealed from an administrator who competes."""

from collections.abc import Iterator

from django.db.models import Q

from eventlog.models import Head, StoredEvent
from eventlog.operations import Caller
from rules_engine.duel.arena.events import ActionPending, ActionTaken, VehicleFielded
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Sealed, Seals
from tournaments.garages.models import Submission
from tournaments.garages.projection import CHECK_IN, GARAGE
from tournaments.results.models.duels import Duel, RemovedDuel
from tournaments.results.projections.duels import DUEL

_SECRET_TYPES = [
    *(event.TYPE for event in (*GARAGE.events, *CHECK_IN.events)),
    VehicleFielded.TYPE,
    ActionPending.TYPE,
    ActionTaken.TYPE,
]


def sealed_events(caller: Caller) -> Q:
    return Q(stream__in=[name for name, _ in _streams(Seals(caller))], type__in=_SECRET_TYPES)


def require_log_unsealed(caller: Caller) -> None:
    """For whatever holds the whole log."""
    for stream, contest in _streams(Seals(caller)):
        if StoredEvent.objects.filter(stream=stream, type__in=_SECRET_TYPES).exists():
            raise Sealed(contest)


def _streams(seals: Seals) -> Iterator[tuple[str, SealedContest]]:
    """Each that may hold a secret, with the whole contest that seals it."""
    if not seals.contests:
        return
    for contest in seals.contests:
        if contest.duel:
            yield DUEL.stream(contest.duel), contest
            continue
        duels = Duel.objects.filter(championship=contest.id).exclude(id__in=seals.unsealed)
        removed = RemovedDuel.objects.filter(championship=contest.id)
        for id in (*duels.values_list("id", flat=True), *removed.values_list("id", flat=True)):
            yield DUEL.stream(id), contest
        sent = Submission.objects.filter(championship=contest.id)
        for id in sent.exclude(duellist__in=seals.own_in(contest)).values_list(
            "check_in", flat=True
        ):
            yield CHECK_IN.stream(id), contest
    # A scrapped design has no row, but is still in the log.
    garages = Head.objects.filter(stream__startswith=GARAGE.stream(""))
    for stream in garages.values_list("stream", flat=True):
        if sealing := seals.on_garage(stream.partition(":")[2]):
            yield stream, sealing
