"""A sweep sends each subscriber the needs that are new. No request or write has any part in it.

A need is noted as sent only once the mail server has taken it, so a failure loses nothing.
"""

import logging
import smtplib
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from duellists.clubs.roles import clubs_hidden_from
from duellists.models.accounts import Account
from eventlog import showing, visibility
from eventlog.chain import sha256
from eventlog.database import batched, snapshot
from eventlog.operations import Caller
from eventlog.process_locks import turn
from tournaments.careers.identity.screen import NameScreen
from tournaments.mail import messages
from tournaments.mail.models import Confirmation, NextLook, SentNeed, Subscription
from tournaments.needs.need import Need
from tournaments.needs.registry import needs_of

logger = logging.getLogger(__name__)

# How long until an account is next looked at. After a message, what is new gathers for the next.
AFTER_NOTHING = timedelta(minutes=1)
AFTER_A_MESSAGE = timedelta(minutes=5)
AFTER_A_REFUSAL = timedelta(hours=1)
_SWEEP_SECONDS = 2


class ServerDown(Exception):
    """No message can be sent, whoever it is for."""


@shared_task(name="tournaments.send_mail")
def send_mail() -> None:
    sweep()


def sweep(grace: timedelta = timedelta(), seconds: float = _SWEEP_SECONDS) -> None:
    """Looks at those who are overdue by `grace`, longest first, as many as begin in `seconds`."""
    if not settings.SENDS_EMAIL:
        return
    due = Subscription.active().order_by("account__next_look__due_at")
    due = due.filter(account__next_look__due_at__lte=timezone.now() - grace)
    # After a restore, nobody has a time.
    untimed = Subscription.active().filter(account__next_look=None)
    for account in untimed.values_list("account", flat=True):
        NextLook.objects.get_or_create(account_id=account)
    if not due.exists():
        return
    with turn("mail") as ours:
        deadline = time.monotonic() + seconds
        while ours and time.monotonic() < deadline and (subscription := due.first()):
            _attend_to(subscription)


def _attend_to(subscription: Subscription) -> None:
    started, looks = timezone.now(), NextLook.objects.all()
    try:
        wait = _send_what_is_new(subscription)
    except ServerDown as error:
        logger.warning("The mail server took nothing (%s). It will be tried again.", error)
        # Or a server that hangs would hold a worker once for every subscriber.
        later = timezone.now() + AFTER_NOTHING
        looks.filter(due_at__lt=later).update(due_at=later)
        return
    except Exception:
        logger.exception("Could not write to account %s.", subscription.account_id)
        wait = AFTER_A_REFUSAL
    # A time that was set meanwhile is for something that this look may have missed.
    own = looks.filter(account=subscription.account_id, due_at__lte=started)
    own.update(due_at=timezone.now() + wait)


def _send_what_is_new(subscription: Subscription) -> timedelta:
    account = subscription.account
    if not subscription.is_confirmed:
        if link := Confirmation.unsent(account).first():
            row = Confirmation.objects.filter(id=link.id)
            message = messages.asking_to_confirm(subscription, link)
            _deliver(message, then=lambda: row.update(sent_at=timezone.now()))
        return AFTER_A_MESSAGE
    needs, digests = _new_needs(account)
    # Finding them took a while, in which the person may have changed their mind or address.
    unchanged = Subscription.active().filter(id=subscription.id, account__email=account.email)
    if not (needs and unchanged.exists()):
        return AFTER_NOTHING
    sent = [SentNeed(account=account, digest=digest) for digest in digests]
    message = messages.telling_of(subscription, needs)
    _deliver(message, then=lambda: SentNeed.objects.bulk_create(sent, ignore_conflicts=True))
    return AFTER_A_MESSAGE


def _new_needs(account: Account) -> tuple[list[Need], set[str]]:
    """With the digests of their unsent keys. It looks through the screens that a request has."""
    caller = Caller(account.pk, account.is_superuser)
    hidden = visibility.limited(lambda: clubs_hidden_from(caller))
    with snapshot(), showing.through(NameScreen()), hidden:
        found = [
            (need, {sha256(f"{kind.name} {key}".encode())[:32] for key in need.keys})
            for kind, need in needs_of(caller)
        ]
    unsent = {digest for _, digests in found for digest in digests}
    for batch in batched(sorted(unsent)):
        sent = SentNeed.objects.filter(account=account, digest__in=batch)
        unsent.difference_update(sent.values_list("digest", flat=True))
    return [need for need, digests in found if digests & unsent], unsent


def _deliver(message: EmailMessage, then: Callable[[], object]) -> None:
    """`then` runs before the goodbye, which a server that has taken the message may never say."""
    connection = get_connection()
    try:
        try:
            connection.open()
            connection.send_messages([message])
        except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError):
            raise
        except OSError as error:
            raise ServerDown(error) from error
        then()
    finally:
        with suppress(OSError):
            connection.close()
