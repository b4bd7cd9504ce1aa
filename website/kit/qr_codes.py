"""QR codes."""

from typing import NamedTuple

import segno
from django.http import HttpRequest

from website.kit.addresses import absolute, for_phones


class QrCode(NamedTuple):
    link: str
    image: str
    # False if only this machine can follow it.
    reachable: bool


def code_for(request: HttpRequest, path: str) -> QrCode:
    site = for_phones(request)
    link = site + path if site else absolute(request, path)
    return QrCode(
        link, segno.make(link, error="m").svg_data_uri(scale=6, light="white"), bool(site)
    )
