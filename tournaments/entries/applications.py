"""Sign-ups that await approval, as an organizer is shown them."""

from collections.abc import Iterable
from typing import NamedTuple

from duellists.roster.lookalikes import Lookalike, Lookalikes
from duellists.roster.models import Duellist
from tournaments.championships.models import Championship
from tournaments.entries.models import Application
from tournaments.programmes.starting import roll_of


class Applicant(NamedTuple):
    application: Application
    like: list[Lookalike]
    # The duellist whom the name finds, if it is not new.
    duellist: Duellist | None


def applicants(championship: Championship, applications: Iterable[Application]) -> list[Applicant]:
    if not (rows := list(applications)):
        return []
    roll = roll_of(championship.club_id, championship.id)
    lookalikes = Lookalikes(roll)
    meant = {row.id: min(roll.ids_of([row.name]), default="") for row in rows}
    known = Duellist.objects.select_related("club").filter(hidden=False).in_bulk(meant.values())
    return [
        Applicant(
            row, lookalikes.of(row.name) if roll.is_new(row.name) else [], known.get(meant[row.id])
        )
        for row in rows
    ]
