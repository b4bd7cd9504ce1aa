from collections.abc import Iterator

from django.db.models import Model

from duellists.claims.models import Claim
from duellists.naming import named
from duellists.roster.models import Duellist
from eventlog.streams import History, StreamKind
from rules_engine import duellists


def _rows(history: History[duellists.DuellistState]) -> Iterator[Model]:
    state = history.state
    former = "\n".join(state.former_names)
    yield Duellist(**named(history, state.name), club_id=state.club, former_names=former)
    for account, approved in state.claims.items():
        yield Claim(duellist_id=history.id, account=account, approved=approved)


DUELLIST = StreamKind(
    name="duellist",
    events=duellists.EVENTS,
    start=duellists.DuellistState,
    evolve=duellists.evolve,
    tables={Duellist: "id", Claim: "duellist_id"},
    rows=_rows,
)
