from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from duellists.attachments import attached
from duellists.clubs.projection import CLUB
from duellists.roster.projection import DUELLIST
from eventlog.streams import History, StreamKind
from rules_engine.championship import protests
from rules_engine.duel.docket.effects import Overturn
from tournaments.results.models.rulings import Ruling
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.results.projections.duels import DUEL
from tournaments.results.projections.rulings import CLUB_DOCKET, pending_rulings
from tournaments.rulings.protests.models import DISMISSED, OPEN, OVERTURNED, UPHELD, Protest


def _overturns(histories: Sequence[History[protests.ProtestState]]) -> dict[int, int | None]:
    """For each ruling that upheld one of these, the ruling that has set it aside."""
    answers = (history.state.answer for history in histories)
    numbers = [one.ruling for one in answers if isinstance(one, protests.ProtestUpheld)]
    return dict(Ruling.objects.filter(number__in=numbers).values_list("number", "overturned_by"))


def _moved_by(saving: Sequence[History[Any]]) -> Iterator[str]:
    for history in saving:
        if any(ruling.has_effect(Overturn) for ruling in pending_rulings(history)):
            upheld = Protest.objects.filter(ruling__in=list(history.state.docket.rulings))
            yield from upheld.values_list("id", flat=True)


def _status(protest: protests.ProtestState, overturned_by: int | None) -> str:
    if protest.answer is None:
        return OPEN
    if isinstance(protest.answer, protests.ProtestDismissed):
        return DISMISSED
    return OVERTURNED if overturned_by else UPHELD


def _rows(
    history: History[protests.ProtestState], overturns: Mapping[int, int | None]
) -> list[Protest]:
    lodged, answer, first = history.state.lodged, history.state.answer, history.entries[0]
    ruling = getattr(answer, "ruling", None)
    overturned_by = overturns.get(ruling) if ruling else None
    row = Protest(
        id=history.id,
        club_id=lodged.club,
        duel_id=lodged.duel,
        duellist_id=lodged.duellist,
        entry=lodged.entry,
        typed_grounds=lodged.grounds,
        account=first.actor,
        status=_status(history.state, overturned_by),
        ruling=ruling,
        overturned_by=overturned_by,
        typed_dismissal=getattr(answer, "reason", ""),
        opened=first.position,
        lodged_at=first.recorded_at,
    )
    return [row]


PROTEST = attached(
    StreamKind(
        name="protest",
        events=protests.EVENTS,
        start=protests.ProtestState,
        evolve=protests.evolve,
        tables={Protest: "id"},
        rows=_rows,
        given=_overturns,
        moved_by=_moved_by,
        reads=(CHAMPIONSHIP, DUEL, CLUB_DOCKET),
    ),
    "club_id",
    "duellist_id",
    to=(CLUB, DUELLIST),
)
