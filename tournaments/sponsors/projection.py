from collections.abc import Iterator

import msgspec
from django.db.models import Model

from duellists.attachments import attached
from duellists.clubs.projection import CLUB
from duellists.models.naming import named
from duellists.models.tombstones import Tombstone
from duellists.roster.projection import DUELLIST
from eventlog.streams import History, StreamKind
from rules_engine.people import sponsors
from tournaments.results.projections.championships import CHAMPIONSHIP
from tournaments.sponsors.models import Backing, Sponsor


def _rows(history: History[sponsors.SponsorState]) -> Iterator[Model]:
    state = history.state
    if state.removed:
        yield Tombstone.of(history, state.name, state.club)
        return
    yield Sponsor(
        **named(history, state.name),
        club_id=state.club,
        about=state.about,
        terms_json=msgspec.json.encode(state.terms).decode(),
    )
    for order, backing in enumerate(state.backings.values()):
        yield Backing(
            **{f"{backing.kind}_id": backing.target},
            sponsor_id=history.id,
            kind=backing.kind.value,
            target=backing.target,
            option=backing.option,
            order=order,
        )


SPONSOR = attached(
    StreamKind(
        name="sponsor",
        events=sponsors.EVENTS,
        start=sponsors.SponsorState,
        evolve=sponsors.evolve,
        tables={Sponsor: "id", Backing: "sponsor_id", Tombstone: "stream"},
        rows=_rows,
    ),
    "club_id",
    "championship_id",
    "duellist_id",
    to=(CLUB, CHAMPIONSHIP, DUELLIST),
)
