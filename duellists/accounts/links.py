"""Links that stand in for a password: the first administrator's, and password resets."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from duellists.accounts.models import Account

_SETUP_SALT = "duelmaster.setup"
_SETUP_LIFE = timedelta(days=1)


def needs_administrator() -> bool:
    return not Account.objects.filter(is_superuser=True).exists()


def setup_path() -> str:
    return reverse("setup", args=[signing.TimestampSigner(salt=_SETUP_SALT, sep=".").sign("first")])


def opens_setup(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=_SETUP_SALT, sep=".").unsign(token, max_age=_SETUP_LIFE)
    except signing.BadSignature:
        return False
    return needs_administrator()


def reset_path(account: Account) -> str:
    uid = urlsafe_base64_encode(account.pk.encode())
    token = default_token_generator.make_token(account)
    return reverse("password_reset_confirm", args=[uid, token])


def absolute(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def remember_address(site: str) -> None:
    (settings.HOME / "address").write_text(site)


def last_address() -> str:
    """Where the site was last served, for a command that has no request to ask."""
    file = settings.HOME / "address"
    return settings.SITE_URL or (file.read_text() if file.exists() else "http://127.0.0.1:8000")


def for_phones(request: HttpRequest) -> str:
    """An address at which another device can reach the site. Empty if none can."""
    site = absolute(request, "/").rstrip("/")
    return (
        settings.LAN_URL if urlsplit(site).hostname in ("localhost", "127.0.0.1", "::1") else site
    )
