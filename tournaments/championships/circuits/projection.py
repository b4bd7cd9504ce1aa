from collections.abc import Iterator

import msgspec
from django.db.models import Model

from duellists.attachments import attached
from duellists.models.naming import named
from duellists.models.tombstones import Tombstone
from eventlog.streams import History, StreamKind
from rules_engine.championship.circuits import stream
from rules_engine.core.figures import plain
from tournaments.championships.circuits.models import Circuit, CircuitLeg
from tournaments.results.projections.championships import CHAMPIONSHIP


def _rows(history: History[stream.CircuitState]) -> Iterator[Model]:
    state = history.state
    if state.removed:
        yield Tombstone.of(history, state.name, state.club)
        return
    yield Circuit(
        **named(history, state.name),
        club_id=state.club,
        about=state.about,
        rule_json=msgspec.json.encode(state.rule).decode(),
        opened=history.entries[0].position,
    )
    for order, leg in enumerate(state.legs.values()):
        yield CircuitLeg(
            circuit_id=history.id,
            championship_id=leg.championship,
            order=order,
            tier=leg.tier.value,
            weight=plain(leg.weight),
        )


CIRCUIT = attached(
    StreamKind(
        name="circuit",
        events=stream.EVENTS,
        start=stream.CircuitState,
        evolve=stream.evolve,
        tables={Circuit: "id", CircuitLeg: "circuit_id", Tombstone: "stream"},
        rows=_rows,
    ),
    "championship_id",
    to=(CHAMPIONSHIP,),
)
