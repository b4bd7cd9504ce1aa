from typing import Any

from django.http import HttpRequest
from rest_framework.throttling import BaseThrottle

from rules_engine.text import name_key


def attempted_username(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failures count against an account however its name is capitalised."""
    return name_key((credentials or request.POST).get("username") or "")


def client_address(request: HttpRequest) -> str | None:
    """The same address that the API throttles by, read past the stated number of proxies."""
    return BaseThrottle().get_ident(request)  # type: ignore[arg-type]
