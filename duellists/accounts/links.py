"""Links that stand in for a password: the first administrator's, and password resets."""

import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from duellists.models.accounts import Account, IssuedLink
from eventlog.chain import sha256

_SETUP_SALT = "duelmaster.setup"
_SETUP_LIFE = timedelta(days=1)


def _issue(signed: str, life: timedelta) -> str:
    """Only a digest is kept, so the database reveals no link."""
    token, now = f"{signed}-{secrets.token_hex(16)}", timezone.now()
    IssuedLink.objects.filter(expires_at__lt=now).delete()
    IssuedLink.objects.create(digest=sha256(token.encode()), expires_at=now + life)
    return token


def _signed_part(token: str) -> str:
    """Empty unless this site issued the token."""
    if IssuedLink.objects.filter(digest=sha256(token.encode())).exists():
        return token.rpartition("-")[0]
    return ""


class ResetTokens(PasswordResetTokenGenerator):
    def make_token(self, user: Any) -> str:
        return _issue(super().make_token(user), timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT))

    def check_token(self, user: Any, token: str | None) -> bool:
        return super().check_token(user, _signed_part(token or ""))


RESET_TOKENS = ResetTokens()


def needs_administrator() -> bool:
    return not Account.objects.filter(is_superuser=True).exists()


def setup_path() -> str:
    signed = signing.TimestampSigner(salt=_SETUP_SALT, sep=".").sign("first")
    return reverse("setup", args=[_issue(signed, _SETUP_LIFE)])


def opens_setup(token: str) -> bool:
    signer = signing.TimestampSigner(salt=_SETUP_SALT, sep=".")
    try:
        signer.unsign(_signed_part(token), max_age=_SETUP_LIFE)
    except signing.BadSignature:
        return False
    return needs_administrator()


def reset_path(account: Account) -> str:
    uid = urlsafe_base64_encode(account.pk.encode())
    return reverse("password_reset_confirm", args=[uid, RESET_TOKENS.make_token(account)])


def remember_address(site: str) -> None:
    (settings.HOME / "address").write_text(site)


def last_address() -> str:
    """Where the site was last served, for a command that has no request to ask."""
    file = settings.HOME / "address"
    return settings.SITE_URL or (file.read_text() if file.exists() else "http://127.0.0.1:8000")
