import os
import signal
import socket
import sys
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import CommandError, CommandParser, call_command
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.common import AbstractServer

from duellists.accounts import links
from eventlog import summaries
from eventlog.backups.zips import site_is_empty
from eventlog.management.base import SiteCommand
from eventlog.running import marked_as_running
from tournaments.demo import fill_demo

_LOOPBACK = ("127.0.0.1", "::1")


class Command(SiteCommand):
    help = "Run the whole service."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="how many web processes")
        parser.add_argument("--demo", action="store_true", help="fill an empty site with a league")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["workers"] < 1:
            raise CommandError("--workers must be 1 or more.")
        host, port = _free_address(options["host"], options["port"])
        # Even with nothing to migrate, this restores the triggers and retires cached pages.
        call_command("migrate", verbosity=0, interactive=False)
        if options["demo"]:
            self._demo()
        if host not in _LOOPBACK and not settings.SITE_URL:
            _open_to_lan(host, port)
        self._announce(host, port)
        connection.close()
        _allow_connections()
        server = Granian(
            "config.asgi:web_process",
            factory=True,
            address=host,
            port=port,
            interface=Interfaces.ASGINL,
            websockets=False,
            workers=options["workers"],
            backpressure=settings.MOST_CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        )
        _stop_with_terminal(server)
        with marked_as_running():
            server.serve()

    def _demo(self) -> None:
        if not site_is_empty():
            self.note("This site already has data, so the demo league was not added.")
            return
        fill_demo()
        summaries.catch_up()

    def _announce(self, host: str, port: int) -> None:
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        site = settings.SITE_URL or f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"
        links.remember_address(site)
        self.stdout.write(f"Duelmaster is at {site}/ and keeps its files in {settings.HOME}")
        if settings.LAN_URL:
            self.stdout.write(f"Phones on this network can open {settings.LAN_URL}/")
        if links.needs_administrator():
            self.stdout.write(f"Create the first administrator: {site}{links.setup_path()}")
        self.stdout.flush()


def _open_to_lan(host: str, port: int) -> None:
    """On a LAN the site has whatever address the router gave it.

    A forked web process inherits the settings, and a spawned one reads the environment afresh.
    """
    settings.ALLOWED_HOSTS = ["*"]
    os.environ["DUELMASTER_HOSTS"] = "*"
    if not settings.LAN_URL and (address := _lan_address(host)):
        settings.LAN_URL = os.environ["DUELMASTER_LAN_URL"] = f"http://{address}:{port}"


def _allow_connections() -> None:
    """Each listener is an open file, and a system may start a process with room for only 256."""
    if sys.platform == "win32":
        return
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * settings.MOST_CONNECTIONS
    if most != resource.RLIM_INFINITY:
        wanted = min(wanted, most)
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _stop_with_terminal(server: AbstractServer[Any]) -> None:
    """granian takes a closed terminal's SIGHUP as a call to reload, and would serve on unseen."""
    if sys.platform == "win32":
        return
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    action = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
    server.on_startup(lambda: signal.signal(signal.SIGHUP, action))


def _free_address(host: str, port: int) -> tuple[str, int]:
    """granian shares a busy port in silence, so try it first."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            address: tuple[str, int] = probe.getsockname()[:2]
            return address
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try --port.") from error


def _lan_address(host: str) -> str | None:
    """Home and shop routers hand out 192.168 or 10 addresses; 172 is more often Docker's."""
    if host not in ("0.0.0.0", "::"):
        return f"[{host}]" if ":" in host else host
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in own if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return min(usable, key=lambda ip: (ip[:8] != "192.168.", ip[:3] != "10."), default=None)
