"""Starts a filled site's processes, and talks to them with as little work as a client can."""

import asyncio
import json
import re
import secrets
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from subprocess import Popen
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.processes import RedisServer, Site, children, eventually

_PATIENCE = 30
_EVENT = re.compile(rb"id: (\d+)\ndata: (.*)")
_SIGN_IN = """
import secrets
from django.test import Client
from duellists.models.accounts import Account
for _ in range({count}):
    client = Client()
    name = "fan-" + secrets.token_hex(6)
    client.force_login(Account.objects.create_user(name, is_superuser={administrators}))
    print(client.session.session_key)
"""


@contextmanager
def serving(site: Site, web: int = 1, workers: int = 0, **environment: str) -> Iterator[None]:
    """With any `workers`, also a Redis and beat. Everything is stopped afterwards."""
    with ExitStack() as stack:
        stack.callback(setattr, site, "env", site.env)
        site.env = site.env | environment
        started = []
        if workers:
            redis = RedisServer("redis-server", stack.enter_context(tempfile.TemporaryDirectory()))
            redis.start()
            stack.callback(redis.stop)
            # The web server must not stand in for them.
            site.env |= {"REDIS_URL": redis.url, "DUELMASTER_WORKER_GRACE": "3600"}
            started = [site.start(name) for name in ["beat", *["worker"] * workers]]
        stack.callback(_stop, started)
        try:
            site.serve("--workers", web)
        finally:
            started.append(site.web)
        yield


def _stop(processes: list["Popen[bytes]"]) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        process.wait(120)


def peak_megabytes(site: Site) -> int:
    """Of the largest web process, which must still be running."""
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in children(site.web))
    return max(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) // 1024


def new_token(site: Site) -> str:
    return str(
        site.python(
            "from duellists.models.accounts import Account, Token; "
            f"boss = Account.objects.create_superuser('boss-{secrets.token_hex(4)}'); "
            "print(Token.objects.create(account=boss, name='benchmarks').secret)"
        )
    )


def new_sessions(site: Site, count: int, administrators: bool = False) -> list[str]:
    """Each is that of a new account, with no role and no duellist."""
    return str(site.python(_SIGN_IN.format(count=count, administrators=administrators))).split()


def settled(site: Site, path: str) -> list[dict[str, object]]:
    """An API list, once no worker owes it anything."""

    async def ask() -> Reply | None:
        with closing(Browser(site)) as browser:
            reply = await browser.ask(f"/api/v1/{path}")
        return reply if reply.headers["duelmaster-behind"] == "false" else None

    return list(json.loads(eventually(lambda: asyncio.run(ask())).body)["results"])


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Event(NamedTuple):
    id: int
    data: bytes


class Browser:
    """One connection, kept alive. A full client would cost more than a cached page does."""

    def __init__(self, site: Site, authorization: str = "", session: str = "") -> None:
        self._port = urlsplit(site.url).port
        self._headers = f"Host: 127.0.0.1:{self._port}\r\nContent-Type: application/json\r\n"
        self._headers += f"Authorization: {authorization}\r\n" if authorization else ""
        self._headers += f"Cookie: sessionid={session}\r\n" if session else ""
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: object = None) -> Reply:
        try:
            async with asyncio.timeout(_PATIENCE):
                reply, reader = await self._send(path, body)
                length = int(reply.headers.get("content-length", 0))
                return reply._replace(body=await reader.readexactly(length))
        except (OSError, EOFError):
            self.close()
            raise

    async def listen(self, path: str, heard: int | None = None) -> AsyncIterator[Event]:
        """A feed's messages, until it ends."""
        resume = "" if heard is None else f"Last-Event-ID: {heard}\r\n"
        try:
            reply, reader = await self._send(path, None, resume)
            if reply.status != 200:
                raise ConnectionRefusedError(f"{path} answered {reply.status}.")
            rest = b""
            while length := int(await reader.readuntil(b"\r\n"), 16):
                chunk = (await reader.readexactly(length + 2))[:length]
                *events, rest = (rest + chunk).split(b"\n\n")
                for found in filter(None, map(_EVENT.fullmatch, events)):
                    yield Event(int(found[1]), found[2])
        finally:
            self.close()

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def _send(
        self, path: str, body: object, more: str = ""
    ) -> tuple[Reply, asyncio.StreamReader]:
        """The reply has no body yet."""
        method, data = ("GET", "") if body is None else ("POST", json.dumps(body))
        headers = f"{self._headers}{more}Content-Length: {len(data)}\r\n"
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        writer.write(f"{method} {path} HTTP/1.1\r\n{headers}\r\n{data}".encode())
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        fields = {k.lower(): v for k, _, v in (line.partition(": ") for line in lines)}
        return Reply(int(first.split()[1]), fields, b""), reader
