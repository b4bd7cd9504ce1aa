"""The site's own address, for links that leave the page."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def absolute(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def for_phones(request: HttpRequest) -> str:
    """An address at which another device can reach the site. Empty if none can."""
    site = absolute(request, "/").rstrip("/")
    return (
        settings.LAN_URL if urlsplit(site).hostname in ("localhost", "127.0.0.1", "::1") else site
    )
