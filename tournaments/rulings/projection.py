from collections.abc import Iterator
from typing import Any

from eventlog.streams import History
from rules_engine.rulings import Disqualified, Overturned
from tournaments.rulings.models import Ruling


def ruling_rows(
    history: History[Any], *, championship: str | None, duel: str | None = None
) -> Iterator[Ruling]:
    docket = history.state.docket
    aside = docket.overturned()
    for event, _, recorded_at, actor in history.entries:
        if isinstance(event, Disqualified | Overturned):
            yield Ruling(
                number=event.number,
                club_id=history.state.club,
                championship_id=championship,
                duel_id=duel,
                championship_stream=None if duel else championship,
                duellist_id=docket.subject(event.number),
                reason=event.reason,
                overturns=event.overturns if isinstance(event, Overturned) else None,
                overturned_by=aside.get(event.number),
                official=actor,
                recorded_at=recorded_at,
            )
