"""The two sites that the drills harm. Every process is started here, and listens on loopback."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from benchmarks.drills.disk import Disk
from benchmarks.drills.terminal import Terminal
from tests.processes import PostgresServer, RedisServer, Site, eventually

CLUB, CUP, CHAMPION = "tin-town", "cup", "ada"
WIN_POINTS = 5
# Only keeps a failure from hanging. Less than the two minutes in which a dead job is given up.
PATIENCE = 110


class Rig:
    """A site, and a terminal to run its commands in."""

    name = "SQLite"

    def __init__(self, stack: ExitStack, home: Path, server: str = "", **environment: str) -> None:
        self.folder = home.parent
        self.site: Any = stack.enter_context(closing(Site(home, server, **environment)))
        log = home.with_name(f"{home.name}-terminal.log")
        self.terminal = stack.enter_context(closing(Terminal(self.site.env, log)))
        self.account = self.token = ""

    @property
    def port(self) -> int:
        return int(urlsplit(self.site.url).port)

    def found(self) -> None:
        """Start the site, with a championship that the champion has won one duel of."""
        self.terminal.run("verify")
        self.account, self.token = self.terminal.python(
            "from duellists.models.accounts import Account, Token; "
            "boss = Account.objects.create_superuser('boss'); "
            "print(boss.id, Token.objects.create(account=boss, name='drills').secret)"
        ).split()
        self.site.serve()
        self.api("clubs/", {"name": "Tin Town"})
        self.api("championships/", {"club": CLUB, "name": CUP, "rule": {"places": [WIN_POINTS]}})
        sheet = [{"name": "Ada", "place": 1}, {"name": "Bo", "place": 2}]
        self.api("duels/", {"championship": CUP, "name": "Opener", "sheet": sheet})

    def api(self, path: str, body: object = None) -> Any:
        return self.site.api(path, body, self.token)

    def catch_up(self) -> None:
        """Only watches. Nothing here nudges a worker."""

        def current() -> bool:
            try:
                return not self.site.stale()
            except OSError:
                return False

        eventually(current, PATIENCE, pause=0.25)


class Single(Rig):
    """`serve` alone, on SQLite."""

    def __init__(self, stack: ExitStack, folder: Path, mount: bool = True) -> None:
        self.disk = stack.enter_context(closing(Disk(folder / "single", mount)))
        super().__init__(stack, folder / "single")
        self.found()
        self.catch_up()


class Cluster(Rig):
    """PostgreSQL, Redis, `serve`, a worker and beat: what docker-compose.yml runs."""

    name = "PostgreSQL"

    def __init__(self, stack: ExitStack, folder: Path) -> None:
        self.postgres: Any = stack.enter_context(closing(PostgresServer()))
        self.postgres.start()
        self.redis: Any = RedisServer("redis-server", folder)
        self.redis.start()
        stack.callback(self.redis.stop)
        # The web server would stand in for absent workers after a while. Here it must not.
        settings = {"REDIS_URL": self.redis.url, "DUELMASTER_WORKER_GRACE": "86400"}
        super().__init__(stack, folder / "cluster", self.postgres.url, **settings)
        self.found()
        assert self.site.stale(), "something did the work of a worker"
        self.start_worker()
        # With no beat yet, only the write's own nudge can do this, unless a busy machine lost it.
        if "did not take" not in self.site.web.log.read_text():
            self.catch_up()
        self.start_beat()

    def start_worker(self) -> None:
        self.worker = self.site.start("worker", PGAPPNAME="worker", CELERY_WORKER_LOGLEVEL="INFO")

    def start_beat(self) -> None:
        self.beat = self.site.start("beat")
