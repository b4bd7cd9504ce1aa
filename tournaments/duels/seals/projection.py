from duellists.attachments import attached
from duellists.clubs.projection import CLUB
from duellists.roster.projection import DUELLIST
from eventlog.streams import History, StreamKind
from rules_engine.championship import seals
from tournaments.duels.seals.models import Unsealing
from tournaments.results.projections.championships import CHAMPIONSHIP


def _rows(history: History[seals.Seal]) -> list[Unsealing]:
    rows: list[Unsealing] = []
    latest: dict[str, Unsealing] = {}
    for entry in history.entries:
        event = entry.event
        if isinstance(event, seals.DesignsUnsealed):
            latest[event.account] = Unsealing(
                contest=history.id,
                club_id=event.club,
                championship_id=event.championship,
                duel_id=event.duel,
                account=event.account,
                duellist_id=event.duellist,
                reason=event.reason,
                position=entry.position,
                unsealed_at=entry.recorded_at,
                sealed_at="",
            )
            rows.append(latest[event.account])
        elif isinstance(event, seals.DesignsSealed):
            latest[event.account].sealed_at = entry.recorded_at
    return rows


# It has the id of its championship or duel, and is kept apart so as to move neither's version.
SEAL = attached(
    StreamKind(
        name="seal",
        events=seals.EVENTS,
        start=seals.Seal,
        evolve=seals.evolve,
        tables={Unsealing: "contest"},
        rows=_rows,
    ),
    "club_id",
    "championship_id",
    "duellist_id",
    to=(CLUB, CHAMPIONSHIP, DUELLIST),
)
