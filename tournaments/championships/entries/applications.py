"""Sign-ups that await approval, as an organizer is shown them."""

from collections.abc import Iterable
from typing import NamedTuple

from duellists.models.roster import Duellist
from duellists.roster.likeness import NameIndex
from duellists.roster.lookalikes import MOST_OFFERED, Lookalike, Lookalikes
from tournaments.championships.entries.listing import name_book_of
from tournaments.championships.entries.models import Application
from tournaments.results.models.championships import Championship


class Applicant(NamedTuple):
    application: Application
    like: list[Lookalike]
    # The duellist whom the name finds, if it is not new.
    duellist: Duellist | None
    # Other new names that await approval. Someone who mistypes a name is apt to sign up again.
    like_sign_ups: list[str]

    @property
    def needs_decision(self) -> bool:
        return bool(self.like or self.like_sign_ups)


def applicants(championship: Championship, applications: Iterable[Application]) -> list[Applicant]:
    if not (rows := list(applications)):
        return []
    name_book = name_book_of(championship.club_id, championship.id)
    lookalikes = Lookalikes(name_book)
    meant = {row.id: min(name_book.ids_of([row.name]), default="") for row in rows}
    known = Duellist.objects.select_related("club").filter(hidden=False).in_bulk(meant.values())
    waiting = Application.objects.filter(championship=championship.id)
    new_names = list(filter(name_book.is_new, waiting.values_list("name", flat=True)))
    signed_up = NameIndex(new_names)

    def applicant(row: Application) -> Applicant:
        if row.name not in new_names:
            return Applicant(row, [], known.get(meant[row.id]), [])
        others = [name for name in signed_up.like(row.name) if name != row.name]
        return Applicant(row, lookalikes.of(row.name), None, others[:MOST_OFFERED])

    return [applicant(row) for row in rows]
