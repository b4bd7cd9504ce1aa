from duellists.naming import named
from duellists.roster.models import Duellist
from eventlog.streams import History, StreamKind
from rules_engine import duellists


def _rows(history: History[duellists.DuellistState]) -> list[Duellist]:
    state = history.state
    former = "\n".join(state.former_names)
    return [Duellist(**named(history, state.name), club_id=state.club, former_names=former)]


DUELLIST = StreamKind(
    name="duellist",
    events=duellists.EVENTS,
    start=duellists.DuellistState,
    evolve=duellists.evolve,
    tables={Duellist: "id"},
    rows=_rows,
)
