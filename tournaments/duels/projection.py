from collections.abc import Iterator

import msgspec
from django.db.models import Model

from duellists.careers.models import ResultLine
from duellists.careers.summary import CAREERS
from duellists.naming import named
from eventlog.streams import History, Mark, StreamKind
from rules_engine import duels
from rules_engine.results import settle
from tournaments.duels.models import Duel
from tournaments.rulings.models import Ruling
from tournaments.rulings.projection import ruling_rows
from tournaments.standings.summary import STANDINGS


def _rows(history: History[duels.DuelState]) -> Iterator[Model]:
    duel = history.state
    if duel.removed:
        return
    opened = history.entries[0].position
    results = settle(history.id, duel)
    is_open = duel.played is not None and not duel.played.closed
    winners = [result.duellist for result in results if result.place == 1]
    former = [duels.identity(heading) for heading in duel.former_headings]
    yield Duel(
        # If an open duel's row changed with each play, each would outdate a table.
        **named(history, duel.heading.name) | ({"version": 0} if is_open else {}),
        scale_name=duel.played.scale.name if duel.played else "",
        is_open=is_open,
        club_id=duel.club,
        championship_id=duel.championship,
        round=duel.heading.round,
        played_on=duel.heading.played_on,
        kind=duel.heading.kind.value,
        entrants=len(duel.entrants),
        winner_id=winners[0] if len(winners) == 1 else None,
        firsts=len(winners),
        opened=opened,
        identity=duels.identity(duel.heading),
        former_identities_json=msgspec.json.encode(former).decode(),
    )
    for order, result in enumerate(results):
        yield ResultLine.of(result, championship=duel.championship, opened=opened, order=order)
    yield from ruling_rows(history, championship=duel.championship, duel=history.id)


def _stale(row: Model) -> list[Mark]:
    if isinstance(row, ResultLine):
        return [CAREERS.mark(row.duellist_id)]
    if isinstance(row, Duel) and row.championship_id:
        return [STANDINGS.mark(row.championship_id)]
    return []


DUEL = StreamKind(
    name="duel",
    events=duels.EVENTS,
    start=duels.DuelState,
    evolve=duels.evolve,
    tables={Duel: "id", ResultLine: "duel", Ruling: "duel_id"},
    rows=_rows,
    stale=_stale,
)
