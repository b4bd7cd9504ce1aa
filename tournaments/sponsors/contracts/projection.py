from collections.abc import Iterator

import msgspec

from duellists.attachments import attached
from duellists.roster.projection import DUELLIST
from eventlog.streams import History, StreamKind
from rules_engine.people import contracts
from tournaments.sponsors.contracts.models import Contract
from tournaments.sponsors.projection import SPONSOR


def _rows(history: History[contracts.ContractState]) -> Iterator[Contract]:
    state = history.state
    yield Contract(
        id=history.id,
        sponsor_id=state.sponsor,
        duellist_id=state.duellist,
        source=state.duel or state.championship or None,
        duel_id=state.duel or None,
        championship_id=state.championship or None,
        accepted=state.accepted,
        ended=state.ended is not None,
        state_json=msgspec.json.encode(state).decode(),
        opened=history.entries[0].position,
    )


CONTRACT = attached(
    StreamKind(
        name="contract",
        events=contracts.EVENTS,
        start=contracts.ContractState,
        evolve=contracts.evolve,
        tables={Contract: "id"},
        rows=_rows,
    ),
    "sponsor_id",
    "duellist_id",
    to=(SPONSOR, DUELLIST),
)
