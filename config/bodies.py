"""A request's body is read whole before it is given a thread, so a slow sender holds up nobody."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from time import monotonic
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestAborted

Receive = Callable[[], Awaitable[Mapping[str, Any]]]


async def read_body(scope: Mapping[str, Any], receive: Receive, into: IO[bytes]) -> int:
    """Returns the body's length. Past the size limit it stops reading, for the guard to refuse.

    Raises RequestAborted if the body is cut short, and TimeoutError if it stalls.
    """
    stated = int(dict(scope["headers"]).get(b"content-length", 0))
    if stated > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return stated
    began, length, more = monotonic(), 0, True
    while more and length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        async with asyncio.timeout(patience(length, monotonic() - began)):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise RequestAborted
        length += into.write(message.get("body", b""))
        more = message.get("more_body", False)
    if length < stated:
        raise RequestAborted
    into.seek(0)
    return length


def patience(length: int, seconds: float) -> float:
    """How long to wait for more of a body, when `length` bytes have come in `seconds`.

    Each byte earns a little time, so a steady upload of any size arrives and a trickle does not.
    """
    in_hand: float = length / settings.BODY_BYTES_A_SECOND - seconds
    pause: float = settings.BODY_PAUSE_SECONDS
    return pause + min(in_hand, 0)
