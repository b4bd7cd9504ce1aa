"""A protest is upheld by `make_ruling`, in the ruling's own transaction."""

from typing import Annotated

from django.db.models import Q, QuerySet

from duellists.clubs.roles import require
from duellists.models.aliases import profile_among
from duellists.models.careers import ResultLine
from duellists.models.claims import acts_for
from duellists.models.clubs import Duty
from duellists.models.roster import Duellist
from eventlog.errors import Forbidden
from eventlog.operations import Writer, operation
from rules_engine.championship import protests
from rules_engine.core.declaring import IdOf, Label, Text, as_input
from rules_engine.core.errors import Refused
from rules_engine.duel.stream import DuelState
from tournaments.duels.operations import locked_duel
from tournaments.results.models.duels import Duel
from tournaments.rulings.protests.models import OPEN, Protest
from tournaments.rulings.protests.projection import PROTEST

NO_STANDING = "Only the player of a claimed duellist in this duel or its championship can protest."


def protesters(account: str, duel: DuelState) -> QuerySet[Duellist]:
    """An account's duellists who have a stake in a duel."""
    if not account:
        return Duellist.objects.none()
    rivals = ResultLine.objects.filter(championship=duel.championship or "").values("duellist")
    return acts_for(account).filter(Q(id__in=duel.entrants) | Q(id__in=rivals))


@as_input("duel", "duellist", "entry", "grounds")
@operation
def lodge_protest(
    writer: Writer,
    *,
    duel: Annotated[str, IdOf(Duel)],
    duellist: Annotated[str, IdOf(Duellist), "One that you have claimed."],
    grounds: Annotated[Text, Label("Grounds", "Only you and the referees see this.")],
    entry: Annotated[int | None, "A play. If absent, it is against the result."] = None,
) -> str:
    state = locked_duel(writer, duel, None).state
    own = set(protesters(writer.caller.id, state).values_list("id", flat=True))
    if (duellist := profile_among(duellist, own)) not in own:
        raise Forbidden(NO_STANDING)
    slots = state.played.timeline() if state.played else []
    if entry is not None and all(slot.entry != entry for slot in slots):
        raise Refused("The duel has no such play.", "entry")
    if Protest.objects.filter(duel=duel, duellist=duellist, entry=entry, status=OPEN).exists():
        raise Refused("You have already protested that, and it awaits a referee.", "entry")
    events = protests.lodge(
        club=state.club, duel=duel, duellist=duellist, grounds=grounds, entry=entry
    )
    writer.save(protest := PROTEST.new().add(events))
    return protest.id


@as_input("reason")
@operation
def dismiss_protest(
    writer: Writer,
    *,
    protest: str,
    reason: Annotated[Text, Label("Reason", "The player sees this. It is not public.")],
) -> str:
    writer.lock(PROTEST.stream(protest))
    history = writer.load(PROTEST, protest)
    require(writer.caller, Duty.RULE, history.state.lodged.club)
    writer.save(history.add(protests.dismiss(history.state, reason)))
    return protest
