"""Whose text a row or a stream holds. A name is blanked only in the clubs that knew it."""

from typing import Any, NamedTuple

from django.db.models import Model

from duellists.models.aliases import Aliases
from duellists.models.careers import ResultLine
from duellists.models.roster import Duellist
from eventlog.streams import History
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.sponsors.models import Sponsor


class Owner(NamedTuple):
    kind: str = ""
    id: str = ""


# The first of these that a row or a state names is its owner.
_KINDS = ("club", "championship", "duel", "sponsor", "duellist")
_IN_A_CLUB: dict[str, Any] = {"championship": Championship, "duel": Duel, "sponsor": Sponsor}
# These streams have the id of their owner.
_OWNED = {"club": "club", "docket": "club", "character": "duellist", "garage": "duellist"}


def of_row(row: Model) -> Owner:
    if row._meta.concrete_model and row._meta.concrete_model._meta.model_name == "club":
        return Owner("club", row.pk)
    for kind in _KINDS:
        if id := row.__dict__.get(f"{kind}_id") or row.__dict__.get(kind):
            return Owner(kind, id)
    return Owner()


def of_history(history: History[Any]) -> Owner:
    if kind := _OWNED.get(history.kind.name):
        return Owner(kind, history.id)
    for kind in _KINDS:
        if id := getattr(history.state, kind, None):
            return Owner(kind, id)
    return Owner()


def clubs_of(owner: Owner) -> set[str]:
    if owner.kind == "club":
        return {owner.id}
    if owner.kind == "duellist":
        kin = Aliases().kin(owner.id)
        clubs = set(ResultLine.objects.filter(duellist__in=kin).values_list("club", flat=True))
        for one in Duellist.objects.filter(id__in=kin):
            clubs.update([one.club_id], dict(one.former_clubs))
        return clubs
    if model := _IN_A_CLUB.get(owner.kind):
        return set(model.objects.filter(id=owner.id).values_list("club", flat=True))
    return set()
