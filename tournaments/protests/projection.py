from eventlog.streams import History, StreamKind
from rules_engine import protests
from tournaments.protests.models import DISMISSED, OPEN, UPHELD, Protest


def _rows(history: History[protests.ProtestState]) -> list[Protest]:
    lodged, answer, first = history.state.lodged, history.state.answer, history.entries[0]
    ruling = getattr(answer, "ruling", None)
    row = Protest(
        id=history.id,
        club_id=lodged.club,
        duel_id=lodged.duel,
        duellist_id=lodged.duellist,
        entry=lodged.entry,
        typed_grounds=lodged.grounds,
        account=first.actor,
        status=OPEN if answer is None else UPHELD if ruling else DISMISSED,
        ruling=ruling,
        typed_dismissal=getattr(answer, "reason", ""),
        opened=first.position,
        lodged_at=first.recorded_at,
    )
    return [row]


PROTEST = StreamKind(
    name="protest",
    events=protests.EVENTS,
    start=protests.ProtestState,
    evolve=protests.evolve,
    tables={Protest: "id"},
    rows=_rows,
)
