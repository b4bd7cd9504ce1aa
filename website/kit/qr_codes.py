"""QR codes."""

from typing import NamedTuple

import segno
from django.http import HttpRequest

from duellists.accounts import links


class Code(NamedTuple):
    link: str
    image: str
    # False if only this machine can follow it.
    reachable: bool


def code_for(request: HttpRequest, path: str) -> Code:
    site = links.for_phones(request)
    link = site + path if site else links.absolute(request, path)
    return Code(link, segno.make(link, error="m").svg_data_uri(scale=6, light="white"), bool(site))
