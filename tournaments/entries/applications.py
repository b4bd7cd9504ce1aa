"""Sign-ups that await approval, as an organizer is shown them."""

from collections.abc import Iterable
from typing import NamedTuple

from duellists.roster.lookalikes import Lookalike, Lookalikes
from tournaments.championships.models import Championship
from tournaments.entries.models import Application
from tournaments.programmes.starting import roll_of


class Applicant(NamedTuple):
    application: Application
    like: list[Lookalike]


def applicants(championship: Championship, applications: Iterable[Application]) -> list[Applicant]:
    if not (rows := list(applications)):
        return []
    roll = roll_of(championship.club_id, championship.id)
    lookalikes = Lookalikes(roll)
    return [
        Applicant(row, lookalikes.of(row.name) if roll.is_new(row.name) else []) for row in rows
    ]
