from collections.abc import Iterator

import msgspec
from django.db.models import Model

from duellists.models.naming import named
from eventlog.streams import History, Mark, StreamKind
from rules_engine.championship import stream
from rules_engine.duel.rulings.case import Level
from rules_engine.duel.rulings.kinds import kinds_at
from tournaments.results.models.championships import Championship
from tournaments.results.projections.rulings import RULING_TABLES, ruling_rows
from tournaments.results.projections.stale_marks import outdated


def _rows(history: History[stream.ChampionshipState]) -> Iterator[Model]:
    state = history.state
    yield Championship(
        **named(history, state.name),
        club_id=state.club,
        about=state.about,
        rule_json=msgspec.json.encode(state.rule).decode(),
        programme_json=msgspec.json.encode(state.proceedings.programme).decode(),
        phase=state.phase.value,
        options_wait=state.proceedings.programme.prizes.options_wait,
        opened=history.entries[0].position,
        # Nothing follows a closing but the ruling that reopens it.
        closed=history.entries[-1].position if state.closed else None,
        closed_counting_mobility_kills=bool(state.closed and state.closed.counts_mobility_kills),
        fingerprint=history.hash if state.closed else "",
    )
    yield from ruling_rows(history, club_id=state.club, championship_id=history.id)


def _stale(row: Model) -> list[Mark]:
    return outdated(row.id) if isinstance(row, Championship) else []


CHAMPIONSHIP = StreamKind(
    name="championship",
    events=(*stream.EVENTS, *kinds_at(Level.CHAMPIONSHIP)),
    start=stream.ChampionshipState,
    evolve=stream.evolve,
    tables={Championship: "id", **RULING_TABLES},
    rows=_rows,
    stale=_stale,
)
