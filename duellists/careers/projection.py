from collections.abc import Iterator, Sequence

import msgspec

from duellists.careers.summary import CAREERS
from duellists.careers.tallies import TALLIES
from duellists.models.careers import CharacterRow
from eventlog import store
from eventlog.streams import History, StreamKind
from rules_engine.careers import characters
from rules_engine.careers.characters import Character


def _is_undone(history: History[Character]) -> bool:
    """All that it ever held was from imports, and those have been undone."""
    events = [entry.event for entry in history.entries]
    totals = [event for event in events if isinstance(event, characters.TotalsOpened)]
    return len(totals) == len(events) == 2 * sum(one.undoes for one in totals)


def _rows(history: History[Character]) -> Iterator[CharacterRow]:
    if _is_undone(history):
        return
    yield CharacterRow(
        duellist_id=history.id,
        carried_json=msgspec.json.encode(history.state.carried).decode(),
    )


CHARACTER = StreamKind(
    name="character",
    events=characters.EVENTS,
    start=Character,
    evolve=characters.evolve,
    tables={CharacterRow: "duellist_id"},
    rows=_rows,
    stale=lambda row: [CAREERS.mark(row.duellist_id), TALLIES.mark(row.duellist_id)],
)


def characters_of(duellists: Sequence[str]) -> list[History[Character]]:
    """Each has its duellist's id, and begins with its first entry."""
    return store.load_or_begin(CHARACTER, duellists)
