"""These only store a choice. `sending.py` does the rest, in the background."""

from datetime import timedelta
from typing import Annotated

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from duellists.models.accounts import Account
from eventlog.errors import NotFound
from eventlog.operations import Writer, operation
from rules_engine.core import limits
from rules_engine.core.declaring import as_input
from rules_engine.core.errors import Refused
from tournaments.mail.models import (
    CONFIRMATION_LIFE,
    AskedAddress,
    Confirmation,
    NextLook,
    Subscription,
)

_ADDRESS_MEMORY = timedelta(days=30)


@as_input("wanted")
@operation
def choose_mail(
    writer: Writer,
    *,
    wanted: Annotated[bool, "True also sends a new link to an address that is not confirmed."],
    address: str | None = None,
) -> str:
    """With an `address`, the account's own changes too."""
    account = Account.objects.select_for_update().get(pk=writer.caller.id)
    if address is not None:
        account.email = address
        account.save(update_fields=["email"])
    if wanted and not settings.SENDS_EMAIL:
        raise Refused("This site sends no e-mail.", "wanted")
    if wanted and not account.email:
        raise Refused("Your account needs an e-mail address for that.", "wanted")
    if not wanted:
        Subscription.objects.filter(account=account).update(wanted=False)
        return account.pk
    subscription, _ = Subscription.objects.update_or_create(
        account=account, defaults={"wanted": True}
    )
    if not (subscription.is_confirmed or Confirmation.unsent(account).exists()):
        _ask_to_confirm(account)
    return account.pk


def _ask_to_confirm(account: Account) -> None:
    """The address may be a stranger's, so an account can ask only so often."""
    now, own = timezone.now(), Confirmation.objects.filter(account=account)
    own.filter(Q(sent_at=None) | Q(sent_at__lt=now - CONFIRMATION_LIFE)).delete()
    if own.filter(sent_at__gt=now - timedelta(days=1)).count() >= limits.CONFIRMATIONS_A_DAY:
        most = limits.CONFIRMATIONS_A_DAY
        raise Refused(f"The site sends you {most} links a day. Use one, or try tomorrow.", "wanted")
    _count_link_to(account.email)
    Confirmation.objects.create(account=account, address=account.email)
    _look_soon(account.pk)


def _count_link_to(address: str) -> None:
    """Anyone can make more accounts, so each address has a limit of its own."""
    AskedAddress.objects.filter(asked_at__lt=timezone.now() - _ADDRESS_MEMORY).delete()
    digest, most = AskedAddress.digest_of(address), limits.CONFIRMATIONS_TO_AN_ADDRESS
    if AskedAddress.objects.filter(digest=digest).count() >= most:
        days = _ADDRESS_MEMORY.days
        message = f"That address has had {most} links in {days} days. Use one, or give another."
        raise Refused(message, "wanted")
    AskedAddress.objects.create(digest=digest)


def confirmation_for(secret: str) -> Confirmation:
    if found := Confirmation.usable().filter(id=Confirmation.id_of(secret)).first():
        return found
    raise NotFound("This link is no longer good. Ask for another on your account's page.")


def subscription_for(secret: str) -> Subscription:
    if found := Subscription.objects.filter(id=Subscription.id_of(secret)).first():
        return found
    raise NotFound("No account has this link, so nothing is being sent for it.")


@operation
def confirm_address(writer: Writer, *, secret: str) -> str:
    """Whoever holds the link may, signed in or not."""
    link = confirmation_for(secret)
    Subscription.objects.filter(account=link.account_id).update(confirmed_address=link.address)
    _look_soon(link.account_id)
    return link.account_id


@operation
def stop_mail(writer: Writer, *, secret: str) -> str:
    """Whoever holds the link may, signed in or not."""
    subscription = subscription_for(secret)
    Subscription.objects.filter(id=subscription.id).update(wanted=False)
    return subscription.account_id


def _look_soon(account: str) -> None:
    NextLook.objects.update_or_create(account_id=account, defaults={"due_at": timezone.now()})
