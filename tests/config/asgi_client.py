"""Speaks ASGI to the handler, as granian does."""

import asyncio

from config.handler import Handler


class Client:
    def __init__(self, handler, path, method="GET", *, reads=True, accept=b"*/*", body=b""):
        self.sent = asyncio.Queue()
        self._reads = reads
        self._messages = asyncio.Queue()
        self._messages.put_nowait({"type": "http.request", "body": body})
        headers = [(b"host", b"localhost"), (b"accept", accept)]
        scope = {"type": "http", "method": method, "path": path, "headers": headers}
        self.served = asyncio.create_task(handler(scope, self._messages.get, self._send))

    async def _send(self, message):
        self.sent.put_nowait(message)
        if message.get("body") and not self._reads:
            await asyncio.Event().wait()

    def hang_up(self):
        self._messages.put_nowait({"type": "http.disconnect"})

    async def answer(self):
        """The status, the headers and the body."""
        await self.served
        start, rest = self.sent.get_nowait(), self.sent.get_nowait()
        return start["status"], dict(start["headers"]), rest["body"]


def handling(view):
    handler = Handler()
    handler.get_response = view
    return handler


def run(scene):
    asyncio.run(asyncio.wait_for(scene(), 30))
