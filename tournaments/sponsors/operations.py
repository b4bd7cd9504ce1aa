"""Each operation returns the sponsor's id."""

from typing import Annotated, Any

from duellists.clubs.projection import CLUB
from duellists.clubs.roles import may, require
from duellists.models.clubs import Club, Duty
from duellists.models.naming import Slugs, is_taken
from eventlog.errors import Forbidden, NotFound
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.core.declaring import Blankable, IdOf, Label, Name, Omittable, Text, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.text import name_key
from rules_engine.people import sponsors
from rules_engine.people.contracts import USUAL_TERMS, Terms
from rules_engine.people.sponsors import Backed, SponsorState
from tournaments.sponsors.models import Sponsor
from tournaments.sponsors.projection import SPONSOR
from tournaments.sponsors.queries import backable, club_of, ids_of


@as_input("club", "name", "about", "terms")
@operation
def register_sponsor(
    writer: Writer,
    *,
    club: Annotated[str, IdOf(Club), "Its organizers act for the sponsor."],
    name: Annotated[Name, Label("Sponsor's name")],
    about: Annotated[Text, Label("About it", "What it sells, and where. This is public.")] = "",
    terms: Terms = USUAL_TERMS,
) -> str:
    writer.lock(register=True)
    require(writer.caller, Duty.ORGANIZE, club)
    writer.load(CLUB, club)
    _refuse_taken_name(club, name)
    slug = Slugs(Sponsor).take(name)
    events = sponsors.register(club=club, slug=slug, name=name, terms=terms, about=about)
    return _save(writer, SPONSOR.new().add(events))


@as_input("name", "about", "terms")
@operation
def edit_sponsor(
    writer: Writer,
    *,
    sponsor: str,
    name: Omittable[Name] = None,
    about: Omittable[Blankable[Text]] = None,
    terms: Annotated[Omittable[Terms], "Replaces all the usual terms."] = None,
    version: int | None = None,
) -> str:
    history = _locked(writer, sponsor, version)
    state = history.state
    require(writer.caller, Duty.ORGANIZE, state.club)
    if name is not None and name_key(name) != name_key(state.name):
        _refuse_taken_name(state.club, name)
    history.add(sponsors.describe(state, name=name, about=about))
    if terms is not None:
        history.add(sponsors.restate(state, terms))
    return _save(writer, history)


@as_input("option")
@operation
def back(
    writer: Writer,
    *,
    sponsor: str,
    kind: Backed,
    target: str,
    option: Annotated[
        bool,
        "For the winner.",
        Label(
            "The winner gets the option of a contract",
            "On the sponsor's usual terms. Tied winners each get one.",
        ),
    ] = False,
) -> str:
    """Backing the same target again adds or removes its option."""
    history = _locked(writer, sponsor)
    require(writer.caller, Duty.ORGANIZE, history.state.club)
    if not may(writer.caller, Duty.ORGANIZE, club_of(_backed(writer, kind, target))):
        raise Forbidden(f"Only an organizer of its own club can give a {kind} a sponsor.")
    return _save(writer, history.add(sponsors.back(history.state, kind, target, option)))


@operation
def withdraw_backing(writer: Writer, *, sponsor: str, kind: Backed, target: str) -> str:
    """Either side can part from the other."""
    history = _locked(writer, sponsor)
    backed = _backed(writer, kind, target)
    if not may(writer.caller, Duty.ORGANIZE, club_of(backed)):
        require(writer.caller, Duty.ORGANIZE, history.state.club)
    for id in ids_of(backed):
        history.add(sponsors.withdraw(history.state, id))
    return _save(writer, history)


def _locked(writer: Writer, sponsor: str, version: int | None = None) -> History[SponsorState]:
    writer.lock(SPONSOR.stream(sponsor), register=True)
    return writer.load(SPONSOR, sponsor, version)


def _backed(writer: Writer, kind: Backed, target: str) -> Any:
    if found := backable(writer.caller, kind).filter(id=target).first():
        return found
    raise NotFound(f"There is no such {kind}.")


def _save(writer: Writer, history: History[SponsorState]) -> str:
    writer.save(history)
    # A backed page names its sponsors, but is cached by its own version.
    if history.version:
        writer.renamed()
    return history.id


def _refuse_taken_name(club: str, name: str) -> None:
    if is_taken(Sponsor.objects.filter(club=club), name):
        raise Refused("The club already keeps a sponsor of that name.", "name")
