"""Who may see which design. Every page and route reads designs through here."""

from django.db.models import QuerySet

from duellists.claims.keepers import keeps
from duellists.claims.models import acts_for
from duellists.clubs.roles import Duty, may
from duellists.roster.aliases import Aliases
from duellists.roster.finding import survivor_of
from duellists.roster.models import Duellist
from eventlog.errors import NotFound
from eventlog.operations import Caller
from rules_engine.text import name_key
from tournaments.championships.models import Championship
from tournaments.garages.models import GarageDesign, Submission


def garage_seen_by(caller: Caller, duellist: Duellist) -> list[GarageDesign]:
    """With the designs of merged profiles. Empty for anyone but its keepers."""
    if not keeps(caller, owner := survivor_of(duellist)):
        return []
    rows = GarageDesign.objects.filter(duellist__in=Aliases().kin(owner.id))
    return sorted(rows, key=lambda row: (name_key(row.design.model), row.id))


def own_design(caller: Caller, id: str) -> tuple[Duellist, GarageDesign]:
    """Someone else's is as good as absent."""
    if found := GarageDesign.objects.filter(id=id).select_related("duellist").first():
        owner = survivor_of(found.duellist)
        for row in garage_seen_by(caller, owner):
            if row.id == id:
                return owner, row
    raise NotFound("There is no such design in a garage that you keep.")


def submissions_seen_by(
    caller: Caller, championship: Championship, duellist: str = "", duty: Duty = Duty.RULE
) -> list[Submission]:
    """Until it closes, only officials and the entrant's player see a design.

    Even then the public sees only what fought: not a design that was replaced, nor the note.
    """
    rows: QuerySet[Submission] = Submission.objects.filter(championship=championship)
    if duellist:
        rows = rows.filter(duellist__in=Aliases().kin(duellist))
    official = may(caller, duty, championship.club_id)
    own = set(acts_for(caller.id).values_list("id", flat=True))
    if not (official or championship.closed):
        rows = rows.filter(duellist__in=own)
    found = list(
        rows.select_related("duellist").order_by("duellist__sort_name", "duellist", "division")
    )
    for row in found:
        inside = official or row.duellist_id in own
        row.championship = championship
        row.replaced = row.replaced if inside else None
        row.note = row.note if inside else ""
    return found


def designs_by_entrant(caller: Caller, championship: Championship) -> dict[str, list[Submission]]:
    found: dict[str, list[Submission]] = {}
    for row in submissions_seen_by(caller, championship):
        found.setdefault(row.duellist_id, []).append(row)
    return found
