"""Who sent a request, read past the proxies in front of the site."""

import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from website.accounts.addresses import SOURCE, AddressSource

Respond = Callable[[HttpRequest], HttpResponse]

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


def read_past_proxies(get_response: Respond) -> Respond:
    """Put the client's address in REMOTE_ADDR. Only a proxy's X-Forwarded headers are believed."""

    def read(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if not (proxies := _proxies(meta.get("REMOTE_ADDR", ""))):
            meta.pop("HTTP_X_FORWARDED_PROTO", None)
            return get_response(request)
        # Each proxy adds an address at the end. Any before those are the client's own claim.
        added = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")[-proxies:]
        if client := _address(added[0].strip()):
            meta["REMOTE_ADDR"] = str(client)
            meta[SOURCE] = AddressSource.CERTAIN if settings.PROXIES else AddressSource.PRESUMED
        else:
            meta[SOURCE] = AddressSource.HIDDEN
        return get_response(request)

    return read


def _proxies(peer: str) -> int:
    """Unless the settings say otherwise, a sender on this machine is taken to be a proxy."""
    if settings.PROXIES is not None:
        return int(settings.PROXIES)
    return 1 if _is_loopback(peer) or _is_loopback(settings.DOCKER_BIND) else 0


def _is_loopback(text: str) -> bool:
    address = _address(text)
    return address is not None and address.is_loopback


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add a port or a zone, and some write `unknown`."""
    if found := _WITH_PORT.fullmatch(text):
        text = found[1] or found[2]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped
    return address
