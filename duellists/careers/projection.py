from collections.abc import Iterator, Sequence

import msgspec

from duellists.careers.summary import CAREERS
from duellists.careers.tallies import TALLIES
from duellists.models.careers import CharacterRow
from eventlog import store
from eventlog.streams import History, StreamKind
from rules_engine.careers import characters
from rules_engine.careers.characters import Character


def _rows(history: History[Character]) -> Iterator[CharacterRow]:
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
