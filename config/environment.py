"""Reads settings from the environment. An empty one is unset, and a mistyped one is refused."""

import os
import re
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

_YES = ("true", "yes", "on", "y", "ok", "1")
_NO = ("false", "no", "off", "n", "0")
_RATE = re.compile(r"\d+/(s|sec|second|m|min|minute|h|hr|hour|d|day)s?")
_HOST = re.compile(r"\*|[\w.-]+|\[[\da-fA-F:.]+\]")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: int) -> int:
    try:
        return int(text(name) or default)
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be a whole number.") from None


def count(name: str, default: int) -> int:
    if (value := number(name, default)) < 0:
        raise ImproperlyConfigured(f"{name} must be 0 or more.")
    return value


def flag(name: str, default: bool) -> bool:
    if not (value := text(name).lower()):
        return default
    if value not in (*_YES, *_NO):
        raise ImproperlyConfigured(f"{name} must be true or false.")
    return value in _YES


def rate(name: str, default: str) -> str:
    """DRF reads only a period's first letter, so it would take a month for a minute."""
    value = text(name) or default
    if not _RATE.fullmatch(value):
        raise ImproperlyConfigured(f"{name} must look like {default}")
    return value


def address(name: str, example: str) -> str:
    """A site's address, with no slash at the end."""
    value = text(name).rstrip("/").lower()
    parts = urlsplit(value)
    is_whole = parts.scheme in ("http", "https") and parts.hostname
    if value and not (is_whole and value == f"{parts.scheme}://{parts.netloc}"):
        raise ImproperlyConfigured(f"{name} must look like {example}")
    return value


def hosts(name: str) -> list[str]:
    names = text(name).replace(",", " ").split()
    if not all(map(_HOST.fullmatch, names)):
        raise ImproperlyConfigured(f"{name} must be host names, with no http:// and no port.")
    return names
