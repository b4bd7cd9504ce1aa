from datetime import date
from decimal import Decimal

from django.conf import settings

from duellists.clubs.projection import CLUB
from duellists.clubs.roles import may, require
from duellists.clubs.zones import checked_zone
from duellists.models.accounts import Account
from duellists.models.clubs import Club, Duty, Invitation
from duellists.models.naming import Slugs
from eventlog.errors import Forbidden, NotFound
from eventlog.operations import OPERATOR, Caller, Writer, operation
from eventlog.streams import History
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


@operation
def found_club(
    writer: Writer, *, name: str, town: str = "", about: str = "", time_zone: str = ""
) -> str:
    writer.lock(register=True)
    club = new_club(writer.caller, name=name, town=town, about=about)
    if time_zone:
        club.add(clubs.set_time_zone(club.state, checked_zone(time_zone)))
    writer.save(club)
    return club.id


@operation
def describe_club(
    writer: Writer,
    *,
    club: str,
    name: str | None = None,
    town: str | None = None,
    about: str | None = None,
    time_zone: str = "",
    campaign: bool | None = None,
    clone_cost: Decimal | None = None,
    clone_cost_from: date | None = None,
    counts_mobility_kills: bool | None = None,
    version: int | None = None,
) -> str:
    history = _organized(writer, club, version)
    history.add(clubs.describe(history.state, name=name, town=town, about=about))
    if time_zone:
        history.add(clubs.set_time_zone(history.state, checked_zone(time_zone)))
    history.add(clubs.set_kill_rule(history.state, counts_mobility_kills))
    writer.save(
        history.add(clubs.set_campaign(history.state, campaign, clone_cost, clone_cost_from))
    )
    writer.renamed()
    return club


@operation
def grant_role(writer: Writer, *, club: str, username: str, role: Role) -> str:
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


@operation
def invite(writer: Writer, *, club: str, role: Role) -> str:
    _organized(writer, club)
    return Invitation.objects.create(club=club, role=role.value, invited_by=writer.caller.id).id


@operation
def withdraw_invitation(writer: Writer, *, club: str, invitation: str) -> str:
    _organized(writer, club)
    Invitation.objects.filter(club=club, id=invitation, accepted_by="").delete()
    return invitation


@operation
def accept_invitation(writer: Writer, *, token: str) -> str:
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
    if invitation := Invitation.open().filter(id=Invitation.id_of(token)).first():
        sender = Account.objects.filter(pk=invitation.invited_by, is_active=True).first()
        if sender and may(Caller(sender.pk, sender.is_superuser), Duty.ORGANIZE, invitation.club):
            return invitation
    raise NotFound("This invitation was used, was withdrawn or has expired. Ask for a new one.")


def _organized(writer: Writer, club: str, version: int | None = None) -> History[ClubState]:
    writer.lock(CLUB.stream(club), register=True)
    require(writer.caller, Duty.ORGANIZE, club)
    return writer.load(CLUB, club, version)
