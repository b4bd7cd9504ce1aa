from collections.abc import Iterator, Mapping, Sequence

import msgspec
from django.db.models import Model

from duellists.models.former_slugs import FormerSlug
from duellists.models.naming import named
from duellists.models.tombstones import Tombstone
from eventlog.chain import sha256
from eventlog.models import StoredEvent
from eventlog.streams import History, Mark, StreamKind
from rules_engine.championship import stream
from rules_engine.championship.programmes.proceedings import EntryRemoved
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.kinds import kinds_at
from tournaments.results.models.championships import Championship
from tournaments.results.projections.rulings import RULING_TABLES, ruling_rows
from tournaments.results.projections.stale_marks import outdated


def _closed_at(history: History[stream.ChampionshipState]) -> int | None:
    if not history.state.closed:
        return None
    closings = (e for e in history.entries if isinstance(e.event, stream.ChampionshipClosed))
    return max(entry.position for entry in closings)


def _fingerprints(histories: Sequence[History[stream.ChampionshipState]]) -> dict[int, str]:
    """Each closing's hash, by its position. A mended name may have followed it in its stream."""
    closings = StoredEvent.objects.filter(position__in=[*filter(None, map(_closed_at, histories))])
    return dict(closings.values_list("position", "hash"))


def _rows(
    history: History[stream.ChampionshipState], fingerprints: Mapping[int, str]
) -> Iterator[Model]:
    state, closed = history.state, _closed_at(history)
    if state.removed:
        yield Tombstone.of(history, state.name, state.club)
        return
    yield Championship(
        **named(history, state.name),
        club_id=state.club,
        about=state.about,
        rule_json=msgspec.json.encode(state.rule).decode(),
        programme_json=msgspec.json.encode(state.proceedings.programme).decode(),
        phase=state.phase.value,
        options_wait=state.proceedings.programme.prizes.options_wait,
        opened=history.entries[0].position,
        closed=closed,
        closed_counting_mobility_kills=bool(state.closed and state.closed.counts_mobility_kills),
        fingerprint=fingerprints[closed] if closed else "",
    )
    yield from FormerSlug.of(history)
    yield from ruling_rows(history, club_id=state.club, championship_id=history.id)
    yield from _removed_entries(history)


def entry_id(championship: str, duellist: str) -> str:
    return sha256(f"entry {championship} {duellist}".encode())[:20]


def _removed_entries(history: History[stream.ChampionshipState]) -> Iterator[Tombstone]:
    if not (removed := history.state.proceedings.removed_entries):
        return
    latest = {e.event.duellist: e for e in history.entries if isinstance(e.event, EntryRemoved)}
    for who in removed:
        yield Tombstone.left_by(
            latest[who],
            id=entry_id(history.id, who),
            kind="entry",
            stream=history.id,
            club=history.state.club,
            championship=history.id,
            duellist=who,
        )


def _stale(row: Model) -> list[Mark]:
    return outdated(row.id) if isinstance(row, Championship) else []


CHAMPIONSHIP = StreamKind(
    name="championship",
    events=(*stream.EVENTS, *kinds_at(Level.CHAMPIONSHIP)),
    start=stream.ChampionshipState,
    evolve=stream.evolve,
    tables={Championship: "id", FormerSlug: "owner", Tombstone: "stream", **RULING_TABLES},
    rows=_rows,
    stale=_stale,
    given=_fingerprints,
)
