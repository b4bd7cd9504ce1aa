"""The messages. They are plain text, and no header holds anything that a user has typed."""

from collections.abc import Sequence
from email.utils import make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse

from tournaments.mail.models import CONFIRMATION_LIFE, Confirmation, Subscription
from tournaments.needs.need import Need
from tournaments.needs.registry import how_many


def asking_to_confirm(subscription: Subscription, link: Confirmation) -> EmailMessage:
    """The address may be a stranger's, so it quotes nothing that the account has typed."""
    paragraphs = [
        "A Duelmaster account asks to be told at this address when something needs it, "
        "such as a duel or a sign-up.",
        f"To agree, open this link within {CONFIRMATION_LIFE.days} days:",
        _address(link.get_absolute_url()),
        "If the account is not yours, do nothing, and none of that will be sent here.",
    ]
    return _message(subscription, "Confirm your address", paragraphs)


def telling_of(subscription: Subscription, needs: Sequence[Need]) -> EmailMessage:
    paragraphs = [
        f"Hello, {subscription.account.username}. Here is what is new.",
        *map(_paragraph, needs),
        f"Everything that still needs you is at {_address(reverse('home'))}",
    ]
    return _message(subscription, how_many(len(needs)), paragraphs)


def _paragraph(need: Need) -> str:
    links = (f"  {button.label}: {_address(button.page)}" for button in need.buttons)
    return "\n".join([f"* {need.title}", f"  {need.detail}", *links])


def _message(subscription: Subscription, subject: str, paragraphs: list[str]) -> EmailMessage:
    stop = _address(subscription.stop_path)
    return EmailMessage(
        f"Duelmaster: {subject}",
        "\n\n".join([*paragraphs, f"-- \nTo stop these messages: {stop}\n"]),
        to=[subscription.account.email],
        headers={
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
            # Or it would give away the name of the machine.
            "Message-ID": make_msgid(domain=urlsplit(settings.SITE_URL).hostname),
        },
    )


def _address(path: str) -> str:
    return f"{settings.SITE_URL}{path}"
