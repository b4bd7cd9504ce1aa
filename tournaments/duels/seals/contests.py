"""The championships and duels in which designs are still secret, and who competes in them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.urls import reverse

from duellists.models.careers import ResultLine
from eventlog.database import batched
from eventlog.models import StoredEvent
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL


@dataclass(frozen=True)
class SealedContest:
    """A championship, one of its duels, or a duel that is in none."""

    championship: str | None
    duel: str | None = None

    @classmethod
    def of(cls, row: Championship | Duel) -> "SealedContest":
        return cls(row.championship_id, row.id) if isinstance(row, Duel) else cls(row.id)

    @property
    def id(self) -> str:
        return self.duel or self.championship or ""

    @property
    def whole(self) -> "SealedContest":
        """Entrants are rivals throughout a championship, and not only in their own heat."""
        return SealedContest(self.championship) if self.championship else self

    @property
    def is_running(self) -> bool:
        if self.championship:
            return Championship.objects.filter(id=self.championship, closed=None).exists()
        return Duel.objects.filter(id=self.id, is_open=True).exists()

    def row(self) -> Championship | Duel:
        return Duel.with_id(self.id) if self.duel else Championship.with_id(self.id)

    def get_absolute_url(self) -> str:
        return reverse("duel_seal" if self.duel else "championship_seal", args=[self.row().slug])


def running() -> list[SealedContest]:
    """Each is whole."""
    championships = Championship.objects.filter(closed=None).values_list("id", flat=True)
    lone = Duel.objects.filter(championship=None, is_open=True).values_list("id", flat=True)
    return [*map(SealedContest, championships), *(SealedContest(None, id) for id in lone)]


def opened_before(position: int, among: Iterable[SealedContest]) -> list[SealedContest]:
    begun: list[SealedContest] = []
    for batch in batched(among):
        contests = {one.id: one for one in batch}
        for model in (Championship, Duel):
            rows = model.objects.filter(id__in=contests, opened__lt=position)
            begun += [contests[id] for id in rows.values_list("id", flat=True)]
    return begun


def entered_by(
    duellists: Iterable[str], among: Collection[SealedContest]
) -> dict[SealedContest, str]:
    """Those of these whole contests that one of the duellists has entered, and which one did.

    It asks the log, where an entry outlasts a withdrawal: withdrawing must not lift a seal.
    """
    championships = [one.championship for one in among if one.championship]
    streams = {(DUEL if one.duel else CHAMPIONSHIP).stream(one.id): one for one in among}
    for batch in batched(championships):
        under_way = Duel.objects.filter(championship__in=batch, is_open=True)
        for id, championship in under_way.values_list("id", "championship"):
            streams[DUEL.stream(id)] = SealedContest(championship)
    found: dict[SealedContest, str] = {}
    for who in duellists:
        for batch in batched(championships):
            results = ResultLine.objects.filter(duellist=who, championship__in=batch)
            for fought_in in results.values_list("championship", flat=True):
                found.setdefault(SealedContest(fought_in), who)
        naming = StoredEvent.objects.filter(payload__contains=f'"duellist":"{who}"')
        for batch in batched(name for name, one in streams.items() if one not in found):
            for name in naming.filter(stream__in=batch).values_list("stream", flat=True).distinct():
                found.setdefault(streams[name], who)
    return found
