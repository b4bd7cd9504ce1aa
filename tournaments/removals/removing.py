"""Adds the events that remove things to their loaded histories. The caller locks and saves."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from eventlog import store
from eventlog.streams import History
from rules_engine.championship.stream import require_unfrozen
from rules_engine.core.errors import Invalid, Problem
from rules_engine.duel import stream as duels
from tournaments.removals.dependents import obstacles
from tournaments.removals.kinds import REMOVABLE, of_kind
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL

MOST_REASONS = 10


def remove(
    going: Sequence[History[Any]], along_with: str = "", changed: Sequence[History[Any]] = ()
) -> None:
    """All or nothing. `changed` is as for `obstacles`.

    Restoring the thing whose id is `along_with` brings the rest back. It may be one of these.
    """
    if found := obstacles(going, changed):
        raise Invalid(Problem(obstacle.reason) for obstacle in found[:MOST_REASONS])
    parents = {duel.state.championship for duel in of_kind(DUEL, going).values()}
    for parent in store.load_many(CHAMPIONSHIP, filter(None, parents)).values():
        require_unfrozen(parent.state)
    for history in going:
        cause = "" if along_with == history.id else along_with
        if history.kind is DUEL:
            history.add(replace(event, along_with=cause) for event in duels.remove(history.state))
        else:
            history.add([REMOVABLE[history.kind.name].removed(cause)])
