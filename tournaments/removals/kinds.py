"""Each kind of stream that can be removed."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from duellists.clubs.projection import CLUB
from duellists.models.clubs import Club
from duellists.models.naming import Named
from duellists.models.roster import Duellist
from duellists.roster.projection import DUELLIST
from eventlog.streams import History, StreamKind
from rules_engine.championship import stream as championships
from rules_engine.championship.circuits import stream as circuits
from rules_engine.core.removal import Removed, Restored
from rules_engine.duel import stream as duels
from rules_engine.people import clubs, duellists, sponsors
from tournaments.championships.circuits.models import Circuit
from tournaments.championships.circuits.projection import CIRCUIT
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.sponsors.models import Sponsor
from tournaments.sponsors.projection import SPONSOR


class RemovableKind(NamedTuple):
    stream: StreamKind[Any]
    model: type[Named]
    removed: type[Removed]
    restored: type[Restored]

    def in_clubs(self, clubs: Iterable[str]) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.objects.all()
        return rows.filter(club__in=clubs)


# By the name of the kind of stream.
REMOVABLE = {
    kind.stream.name: kind
    for kind in (
        RemovableKind(CLUB, Club, clubs.ClubRemoved, clubs.ClubRestored),
        RemovableKind(DUELLIST, Duellist, duellists.DuellistRemoved, duellists.DuellistRestored),
        RemovableKind(
            CHAMPIONSHIP,
            Championship,
            championships.ChampionshipRemoved,
            championships.ChampionshipRestored,
        ),
        RemovableKind(DUEL, Duel, duels.DuelRemoved, duels.DuelRestored),
        RemovableKind(CIRCUIT, Circuit, circuits.CircuitRemoved, circuits.CircuitRestored),
        RemovableKind(SPONSOR, Sponsor, sponsors.SponsorRemoved, sponsors.SponsorRestored),
    )
}


def name_of(history: History[Any]) -> str:
    """The name that may be shown, which for a hidden duellist is the neutral one."""
    state = history.state
    if history.kind is DUEL:
        return str(state.heading.name)
    return str(state.shown_name if history.kind is DUELLIST else state.name)


def club_of(history: History[Any]) -> str:
    return history.id if history.kind is CLUB else history.state.club


def of_kind(kind: StreamKind[Any], histories: Iterable[History[Any]]) -> dict[str, History[Any]]:
    return {history.id: history for history in histories if history.kind is kind}
