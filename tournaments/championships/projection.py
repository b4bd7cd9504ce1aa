from collections.abc import Iterator

import msgspec
from django.db.models import Model

from duellists.naming import named
from eventlog.streams import History, Mark, StreamKind
from rules_engine import championships
from tournaments.championships.models import Championship
from tournaments.rulings.models import Ruling
from tournaments.rulings.projection import ruling_rows
from tournaments.standings.summary import STANDINGS


def _rows(history: History[championships.ChampionshipState]) -> Iterator[Model]:
    state = history.state
    yield Championship(
        **named(history, state.name),
        club_id=state.club,
        about=state.about,
        rule_json=msgspec.json.encode(state.rule).decode(),
        opened=history.entries[0].position,
    )
    yield from ruling_rows(history, championship=history.id)


def _stale(row: Model) -> list[Mark]:
    return [STANDINGS.mark(row.id)] if isinstance(row, Championship) else []


CHAMPIONSHIP = StreamKind(
    name="championship",
    events=championships.EVENTS,
    start=championships.ChampionshipState,
    evolve=championships.evolve,
    tables={Championship: "id", Ruling: "championship_stream"},
    rows=_rows,
    stale=_stale,
)
