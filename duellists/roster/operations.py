from datetime import date
from typing import Annotated

from duellists.careers.summary import CAREERS
from duellists.careers.tallies import TALLIES
from duellists.clubs.projection import CLUB
from duellists.clubs.roles import may, require
from duellists.models.clubs import Club, Duty
from duellists.models.naming import Slugs, fold
from duellists.models.roster import Duellist, HiddenName
from duellists.roster.keepers import require_keeper
from duellists.roster.projection import DUELLIST
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.core.declaring import IdOf, Label, Mark, Name, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.text import clean_name, name_key
from rules_engine.people import duellists


def new_duellist(club: str, name: str, slugs: Slugs) -> History[duellists.DuellistState]:
    return DUELLIST.new().add(duellists.register(club=club, slug=slugs.take(name), name=name))


@as_input("club", "name", "namesake")
@operation
def register_duellist(
    writer: Writer,
    *,
    club: Annotated[str, IdOf(Club)],
    name: Annotated[Name, Label("Name")],
    namesake: Annotated[
        bool,
        "True if this is a different duellist from one in the club who has the same name.",
        Label("A namesake: a different duellist from one who already has this name"),
        Mark.WRITE_ONLY,
    ] = False,
) -> str:
    writer.lock(register=True)
    require(writer.caller, Duty.SCORE, club)
    writer.load(CLUB, club)
    if not namesake:
        _refuse_namesake(club, name)
    duellist = new_duellist(club, name, Slugs(Duellist))
    writer.save(duellist)
    return duellist.id


@operation
def rename_duellist(
    writer: Writer, *, duellist: str, name: str, namesake: bool = False, version: int | None = None
) -> str:
    writer.lock(DUELLIST.stream(duellist), register=True)
    history = writer.load(DUELLIST, duellist, version)
    require(writer.caller, Duty.ORGANIZE, history.state.club)
    if not namesake and name_key(name) != name_key(history.state.name):
        _refuse_namesake(history.state.club, name)
    writer.save(history.add(duellists.rename(history.state, name)))
    writer.renamed()
    return duellist


@as_input("club")
@operation
def transfer_duellist(
    writer: Writer,
    *,
    duellist: str,
    club: Annotated[str | None, IdOf(Club), "Null drops or declines a request."],
    day: date,
) -> str:
    """The player or the old club asks, and the new club agrees. With no club, either drops it."""
    writer.lock(DUELLIST.stream(duellist), register=True)
    history, caller = writer.load(DUELLIST, duellist), writer.caller
    wanted = history.state.moving_to
    answering = wanted and club in (wanted, None) and may(caller, Duty.ORGANIZE, wanted)
    if not answering:
        require_keeper(caller, Duellist.objects.get(id=duellist))
    history.add(duellists.ask_transfer(history.state, club and writer.load(CLUB, club).id))
    if club and may(caller, Duty.ORGANIZE, club):
        history.add(duellists.transfer(history.state, club, day))
        # Opening totals count only while the duellist's club is not suspended.
        writer.outdate([CAREERS.mark(duellist), TALLIES.mark(duellist)])
        writer.renamed()
    writer.save(history)
    return duellist


@as_input("day")
@operation
def redate_transfer(writer: Writer, *, duellist: str, day: Annotated[date, Label("Date")]) -> str:
    """Corrects the latest transfer. The new club gave its day, so it is theirs to correct."""
    writer.lock(DUELLIST.stream(duellist), register=True)
    history = writer.load(DUELLIST, duellist)
    require(writer.caller, Duty.ORGANIZE, history.state.club)
    writer.save(history.add(duellists.redate_transfer(history.state, day)))
    writer.renamed()
    return duellist


def _refuse_namesake(club: str, name: str) -> None:
    """Two may share a name, but far more often it is one duellist entered twice."""
    name = clean_name(name)
    alike = Duellist.objects.filter(club=club, sort_name=fold(name))
    hidden = HiddenName.objects.filter(duellist__club=club)
    taken = [*(other.name for other in alike), *(row.names.splitlines()[0] for row in hidden)]
    if name_key(name) in map(name_key, taken):
        message = f"The club already has a {name}. Mark this one as a namesake to keep both."
        raise Refused(message, "name")
