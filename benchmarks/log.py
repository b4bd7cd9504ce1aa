"""python -m benchmarks.log: replays and appends, beside the `eventsourcing` library's.

The peer holds the same events on the same database: see `peer`. Rivals take turns, and each figure
is a median. A raw fetch reads three columns of the same rows through Django's cursor. An append
locks the stream's head, numbers and hashes its events, and commits them to disk. It leaves out
deciding and projecting, as the peer's does.

It adds to the generated site that the environment names, so give it a copy.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any
from uuid import UUID

from django.db import transaction

import benchmarks.django_site  # noqa: F401
from benchmarks import generator, peer
from benchmarks.timing import medians, table
from eventlog import store
from eventlog.database import execute
from eventlog.streams import History, new_id
from rules_engine.core.event import Event
from rules_engine.duel.results import as_it_stands
from rules_engine.duel.scoring.events import PlayRecorded
from rules_engine.duel.stream import DuelState
from tournaments.results.projections.duels import DUEL

DUELS, LONG, ROUNDS = 200, 10_000, 15
_RAW = 'SELECT type, "schema", payload FROM eventlog_event WHERE stream = %s ORDER BY version'
_APP = peer.application()


def _save(history: History[DuelState]) -> None:
    """What the write path does to the log: lock the head, number, seal, insert and commit."""
    with transaction.atomic():
        store.lock([history.stream])
        store.append([history], actor="benchmark", command=new_id())


def _copied(events: list[Event]) -> UUID:
    _APP.save(duel := peer.PeerDuel().add(events))
    return duel.id


def _events(id: str) -> list[Event]:
    return [entry.event for entry in store.load(DUEL, id).entries]


def _more_plays(model: str, count: int) -> list[Event]:
    """Gunfire between a real duel's entrants."""
    entrants = store.load(DUEL, model).state.entrants
    made = generator.plays(Random(count), entrants, 2 * count + 50)
    events: list[Event] = [PlayRecorded(play) for play in made if play.kind != "enter"]
    return events[:count]


def _each(step: Callable[..., Any], keys: Iterable[object]) -> Callable[[], None]:
    def run() -> None:
        for key in keys:
            step(key)

    return run


def _replays(label: str, ids: list[str]) -> Iterator[list[str]]:
    """The fold only puts plays in order, so it is timed alone and then with their scoring."""
    theirs = [_copied(_events(id)) for id in ids]
    for ours, copy in zip(ids[:5], theirs, strict=False):
        assert _scored(_peer_state(copy)) == _scored(store.load(DUEL, ours).state)
    yield _race(label, ids, theirs, lambda state: None)
    yield _race("The same, and scored", ids, theirs, _scored)


def _scored(state: DuelState) -> object:
    return as_it_stands("", state)


def _replayed(id: str) -> DuelState:
    """From the first event. Asked for the present, `load` would resume its last replay."""
    return store.load(DUEL, id, as_of=sys.maxsize).state


def _peer_state(id: UUID) -> DuelState:
    folded: peer.PeerDuel = _APP.repository.get(id)
    return folded.state


def _race(
    label: str, ids: list[str], theirs: list[UUID], then: Callable[[DuelState], object]
) -> list[str]:
    times = medians(
        {
            "ours": _each(lambda id: then(_replayed(id)), ids),
            "peer": _each(lambda id: then(_peer_state(id)), theirs),
            "raw": _each(lambda id: execute(_RAW, [DUEL.stream(id)]), ids),
        },
        ROUNDS,
    )
    ms = [f"{1000 * seconds / len(ids):.3f}" for seconds in times.values()]
    return [
        label,
        *ms,
        f"{times['peer'] / times['ours']:.1f}",
        f"{times['ours'] / times['raw']:.1f}",
    ]


def _appends(model: str, size: int, commits: int) -> list[str]:
    opening, plays = _events(model)[:10], _more_plays(model, size)
    _save(ours := DUEL.new().add(opening))
    _APP.save(theirs := peer.PeerDuel().add(opening))
    rivals = {
        "ours": _each(lambda _: _save(ours.add(plays)), range(commits)),
        "peer": _each(lambda _: _APP.save(theirs.add(plays)), range(commits)),
    }
    times = medians(rivals, ROUNDS)
    rates = [f"{size * commits / seconds:,.0f}" for seconds in times.values()]
    return [f"{size:,}", *rates, f"{times['peer'] / times['ours']:.2f}"]


def _all_replays(ids: list[str]) -> Iterator[list[str]]:
    yield from _replays(f"Duels of {generator.EVENTS} events", ids)
    _save(long := DUEL.new().add([*_events(ids[0])[:10], *_more_plays(ids[0], LONG - 10)]))
    yield from _replays(f"{LONG:,} events", [long.id])


def main() -> None:
    ids = Random(1).sample(store.stream_ids(DUEL), DUELS)
    headings = ("Ours, ms", "Peer, ms", "Raw fetch, ms", "Times the peer's speed", "Times a fetch")
    table(("Load and replay", *headings), _all_replays(ids))
    table(
        ("Events a commit", "Ours, a second", "Peer, a second", "Times the peer's rate"),
        (_appends(ids[0], size, commits) for size, commits in ((50, 10), (1_000, 1))),
    )


if __name__ == "__main__":
    main()
