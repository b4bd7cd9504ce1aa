"""Deleting an account. The log holds only its opaque id, so results and rulings stand."""

from collections.abc import Callable

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from duellists.clubs.projection import CLUB
from duellists.models.accounts import Account
from duellists.models.claims import Claim
from duellists.models.clubs import ClubRole, Invitation
from duellists.roster.projection import DUELLIST
from eventlog import counters
from eventlog.database import batched
from eventlog.errors import NotFound
from eventlog.operations import Writer, operation
from eventlog.streams import History
from rules_engine.core.errors import Refused
from rules_engine.people import clubs, duellists

# Each deletes what an account, given by id, leaves in the tables of an app above this one.
LEFTOVERS: list[Callable[[str], None]] = []


def require_password(account: Account, password: str) -> None:
    """Apart from the operation, whose receipt would keep a digest of its arguments."""
    if not account.check_password(password):
        raise Refused("That is not your password.", "password")


@operation
def delete_account(writer: Writer) -> str:
    """Your own. A refusal rolls all of it back."""
    id = writer.caller.id
    # A report's row lock comes before the register.
    for forget in LEFTOVERS:
        forget(id)
    writer.hold_register()
    if (account := Account.objects.filter(pk=id).first()) is None:
        raise NotFound("There is no such account.")
    others = Account.objects.filter(is_superuser=True, is_active=True).exclude(pk=id)
    if account.is_superuser and not others.exists():
        raise Refused("You are the site's last administrator. Appoint another first.")
    held = sorted(set(ClubRole.objects.filter(account=id).values_list("club", flat=True)))
    claimed = list(Claim.objects.filter(account=id).values_list("duellist", flat=True))
    writer.lock(*map(CLUB.stream, held), *map(DUELLIST.stream, claimed), register=True)
    writer.save(*(_step_down(writer.load(CLUB, club), id) for club in held))
    for duellist in claimed:
        history = writer.load(DUELLIST, duellist)
        writer.save(history.add(duellists.end_claim(history.state, id)))
    # Cached rulings show the username, and `renamed` does nothing if no event is saved.
    if held or claimed:
        writer.renamed()
    else:
        counters.advance(counters.EPOCH)
    _erase(account)
    return id


def _step_down(club: History[clubs.ClubState], account: str) -> History[clubs.ClubState]:
    try:
        for role in clubs.Role:
            club.add(clubs.revoke(club.state, account, role))
    except Refused:
        message = f"You are the last organizer of {club.state.name}. Appoint another first."
        raise Refused(message) from None
    return club


def _erase(account: Account) -> None:
    sessions = Session.objects.iterator()
    own = [one.pk for one in sessions if one.get_decoded().get(SESSION_KEY) == account.pk]
    for batch in batched(own):
        Session.objects.filter(pk__in=batch).delete()
    for attempts in (AccessAttempt, AccessFailureLog, AccessLog):
        attempts.objects.filter(username__in=(account.username, account.username_key)).delete()
    LogEntry.objects.filter(object_id=account.pk).delete()
    Invitation.objects.filter(invited_by=account.pk, accepted_by="").delete()
    account.delete()
