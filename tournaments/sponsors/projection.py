from collections.abc import Iterator

import msgspec
from django.db.models import Model

from duellists.models.naming import named
from eventlog.streams import History, StreamKind
from rules_engine.people import sponsors
from tournaments.sponsors.models import Backing, Sponsor


def _rows(history: History[sponsors.SponsorState]) -> Iterator[Model]:
    state = history.state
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


SPONSOR = StreamKind(
    name="sponsor",
    events=sponsors.EVENTS,
    start=sponsors.SponsorState,
    evolve=sponsors.evolve,
    tables={Sponsor: "id", Backing: "sponsor_id"},
    rows=_rows,
)
