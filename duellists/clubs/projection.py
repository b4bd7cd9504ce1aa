from collections.abc import Iterator

from django.db.models import Model

from duellists.models.clubs import Club, ClubRole
from duellists.models.naming import named
from duellists.models.tombstones import Tombstone
from eventlog.streams import History, StreamKind
from rules_engine.core.figures import plain
from rules_engine.people import clubs


def _rows(history: History[clubs.ClubState]) -> Iterator[Model]:
    club = history.state
    if club.removed:
        organizers = sorted(who for who, role in club.roles if role is clubs.Role.ORGANIZER)
        yield Tombstone.of(history, club.name, history.id, organizers=" ".join(organizers))
        return
    yield Club(
        **named(history, club.name),
        town=club.town,
        about=club.about,
        approved=club.approved,
        suspended=club.suspended,
        counts_mobility_kills=club.counts_mobility_kills,
        time_zone=club.time_zone,
        campaign=club.campaign,
        clone_cost=plain(club.clone_cost),
    )
    for account, role in sorted(club.roles):
        yield ClubRole(club_id=history.id, account=account, role=role.value)


CLUB = StreamKind(
    name="club",
    events=clubs.EVENTS,
    start=clubs.ClubState,
    evolve=clubs.evolve,
    tables={Club: "id", ClubRole: "club_id", Tombstone: "stream"},
    rows=_rows,
)
