from datetime import date
from typing import Annotated

from django.conf import settings

from duellists.clubs.projection import CLUB
from duellists.clubs.queries import namesakes
from duellists.clubs.roles import may, require
from duellists.clubs.zones import checked_zone
from duellists.models.accounts import Account
from duellists.models.clubs import Club, Duty, Invitation
from duellists.models.naming import Slugs, fold
from eventlog.errors import Forbidden, NotFound
from eventlog.operations import OPERATOR, Caller, Writer, operation
from eventlog.streams import History
from rules_engine.core.declaring import (
    Amount,
    Label,
    Longest,
    Mark,
    Name,
    Omittable,
    Text,
    as_input,
)
from rules_engine.core.errors import Refused
from rules_engine.people import clubs
from rules_engine.people.clubs import ClubState, Role


def new_club(caller: Caller, *, name: str, town: str = "", about: str = "") -> History[ClubState]:
    """Anyone with an account may found a club, and becomes its organizer. It awaits approval."""
    if not caller.id:
        raise Forbidden("Sign in to found a club.")
    club = CLUB.new().add(
        clubs.found(slug=Slugs(Club).take(name), name=name, town=town, about=about)
    )
    if caller.id != OPERATOR.id:
        club.add(clubs.grant(club.state, caller.id, Role.ORGANIZER))
    if not (caller.is_administrator or settings.OPEN_CLUBS):
        club.add([clubs.ApprovalAsked()])
    return club


@as_input("name", "town", "about", "time_zone")
@operation
def found_club(
    writer: Writer,
    *,
    name: Annotated[Name, Label("Club name")],
    town: Annotated[Name, Label("Town")] = "",
    about: Annotated[
        Text, Label("About the club", "Where and when you meet. This is public.")
    ] = "",
    time_zone: Annotated[
        Name, "Such as America/Chicago. New championships start with it.", Mark.NOT_BLANK
    ] = "",
    namesake: bool = True,
) -> str:
    """Without `namesake`, the name of another club is refused."""
    writer.lock(register=True)
    if not namesake:
        _refuse_namesake(writer.caller, name)
    club = new_club(writer.caller, name=name, town=town, about=about)
    if time_zone:
        club.add(clubs.set_time_zone(club.state, checked_zone(time_zone)))
    writer.save(club)
    return club.id


@as_input("campaign", "clone_cost", "clone_cost_from", "counts_mobility_kills")
@operation
def describe_club(
    writer: Writer,
    *,
    club: str,
    name: str | None = None,
    town: str | None = None,
    about: str | None = None,
    time_zone: str = "",
    campaign: Annotated[
        Omittable[bool],
        "Show skills and ledgers.",
        Label("We play it: show our duellists' skills, prestige and cash"),
    ] = None,
    clone_cost: Annotated[
        Omittable[Amount],
        "Dollars charged for each death.",
        Label("A new clone costs", "Charged for each death. Gold Cross asks $10,000 to grow one."),
    ] = None,
    clone_cost_from: Annotated[
        Omittable[date],
        "The price covers deaths from this day. If absent, from now.",
        Label(
            "For deaths from",
            "If empty, your first price covers all deaths so far, and a later one applies "
            "from now. To put a mistyped price right, give the day from which it should apply.",
        ),
    ] = None,
    counts_mobility_kills: Annotated[
        Omittable[bool],
        "A mobility kill counts as a kill, in the duels that it hosts.",
        Label(
            "A mobility kill counts as a kill",
            "For the Handbook, aces and tie-breaks, in all of the club's duels, past ones "
            "too. A closed championship stays as it is.",
        ),
    ] = None,
    namesake: bool = True,
    version: int | None = None,
) -> str:
    history = _organized(writer, club, version)
    if not namesake and name and fold(name) != fold(history.state.name):
        _refuse_namesake(writer.caller, name)
    history.add(clubs.describe(history.state, name=name, town=town, about=about))
    if time_zone:
        history.add(clubs.set_time_zone(history.state, checked_zone(time_zone)))
    history.add(clubs.set_kill_rule(history.state, counts_mobility_kills))
    writer.save(
        history.add(clubs.set_campaign(history.state, campaign, clone_cost, clone_cost_from))
    )
    writer.renamed()
    return club


@as_input("username", "role")
@operation
def grant_role(
    writer: Writer,
    *,
    club: str,
    username: Annotated[
        str,
        Longest(50),
        Label(
            "Username",
            "Leave this empty to get an invitation link that you can send to anyone.",
            required=False,
        ),
    ],
    role: Annotated[Role, Label("Role")],
) -> str:
    history = _organized(writer, club)
    try:
        account = Account.objects.get_by_natural_key(username)
    except Account.DoesNotExist:
        message = f"There is no account called “{username}”. Send an invitation link instead."
        raise Refused(message, "username") from None
    writer.save(history.add(clubs.grant(history.state, account.pk, role)))
    return account.pk


@operation
def revoke_role(writer: Writer, *, club: str, account: str, role: Role) -> str:
    history = _organized(writer, club)
    writer.save(history.add(clubs.revoke(history.state, account, role)))
    return account


@as_input("role")
@operation
def invite(writer: Writer, *, club: str, role: Role) -> str:
    _organized(writer, club)
    return Invitation.objects.create(club=club, role=role.value, invited_by=writer.caller.id).id


@operation
def withdraw_invitation(writer: Writer, *, club: str, invitation: str) -> str:
    _organized(writer, club)
    Invitation.objects.filter(club=club, id=invitation, accepted_by="").delete()
    return invitation


@as_input("token")
@operation
def accept_invitation(writer: Writer, *, token: Annotated[str, Longest(200)]) -> str:
    if not writer.caller.id:
        raise Forbidden("Sign in to accept an invitation.")
    writer.lock(CLUB.stream(valid_invitation(token).club))
    # Read again under the lock: someone else may have just used it.
    invitation = valid_invitation(token)
    Invitation.objects.filter(id=invitation.id).update(accepted_by=writer.caller.id)
    history = writer.load(CLUB, invitation.club)
    writer.save(history.add(clubs.grant(history.state, writer.caller.id, Role(invitation.role))))
    return invitation.club


def valid_invitation(token: str) -> Invitation:
    """An invitation lapses with its sender's right to make one."""
    # The base manager, since an unapproved club is seen by whoever holds its link.
    standing = Invitation.open().filter(club__in=Club._base_manager.values("id"))
    if invitation := standing.filter(id=Invitation.id_of(token)).first():
        sender = Account.objects.filter(pk=invitation.invited_by, is_active=True).first()
        if sender and may(Caller(sender.pk, sender.is_superuser), Duty.ORGANIZE, invitation.club):
            return invitation
    raise NotFound("This invitation was used, was withdrawn or has expired. Ask for a new one.")


def _refuse_namesake(caller: Caller, name: str) -> None:
    """Two may share a name, but far more often it is one club founded twice."""
    if found := namesakes(caller, name):
        where = f", in {found[0].town}" if found[0].town else ""
        raise Refused(
            f"There is already a club called {found[0].name}{where}. If that is yours, ask its "
            "organizer for a role in it. If not, tick this box or change the name.",
            "namesake",
        )


def _organized(writer: Writer, club: str, version: int | None = None) -> History[ClubState]:
    writer.lock(CLUB.stream(club), register=True)
    require(writer.caller, Duty.ORGANIZE, club)
    return writer.load(CLUB, club, version)
