"""Who may see which design. Every page and route reads designs through here."""

from django.db.models import QuerySet

from duellists.clubs.roles import may
from duellists.models.aliases import Aliases
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from duellists.roster.finding import survivor_of
from duellists.roster.keepers import keeps, require_keeper
from eventlog.errors import NotFound
from eventlog.operations import Caller
from rules_engine.core.text import name_key
from tournaments.duels.seals.contests import SealedContest
from tournaments.duels.seals.queries import Seals
from tournaments.garages.models import GarageDesign, Submission
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel


def garage_seen_by(caller: Caller, duellist: Duellist) -> list[GarageDesign]:
    """With the designs of merged profiles. Empty unless the caller keeps it, unsealed."""
    owner = survivor_of(duellist)
    if not keeps(caller, owner) or Seals(caller).on_garage(owner.id):
        return []
    rows = GarageDesign.objects.filter(duellist__in=Aliases().kin(owner.id))
    return sorted(rows, key=lambda row: (name_key(row.design.model), row.id))


def require_garage(caller: Caller, owner: Duellist) -> None:
    require_keeper(caller, owner)
    Seals(caller).require_garage_unsealed(owner.id)


def own_design(caller: Caller, id: str) -> tuple[Duellist, GarageDesign]:
    """Someone else's is as good as absent."""
    if found := GarageDesign.objects.filter(id=id).select_related("duellist").first():
        owner = survivor_of(found.duellist)
        if keeps(caller, owner):
            require_garage(caller, owner)
        for row in garage_seen_by(caller, owner):
            if row.id == id:
                return owner, row
    raise NotFound("There is no such design in a garage that you keep.")


def submissions_seen_by(
    caller: Caller, championship: Championship, duellist: str = "", duel: Duel | None = None
) -> list[Submission]:
    """Until it closes, only officials and the entrant's player see a design.

    Even then the public sees only what fought: not a design that was replaced, nor the note.
    For a `duel`, a scorer counts as an official, since the console works from its record sheet.
    """
    rows: QuerySet[Submission] = Submission.objects.filter(championship=championship)
    if duellist:
        rows = rows.filter(duellist__in=Aliases().kin(duellist))
    seals, contest = Seals(caller), SealedContest.of(duel or championship)
    has_role = may(caller, Duty.SCORE if duel else Duty.RULE, championship.club_id)
    official = has_role and not seals.is_sealed(contest)
    own = seals.own_in(contest)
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
