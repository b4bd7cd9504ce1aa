"""Time and peak memory of the commands that go through a whole log.

Each is timed as a whole command, with its start-up. Tables that are right would only be compared,
so the results, standings and careers are emptied before each `rebuild`. The sites must not be
served meanwhile, or the sweeper would do some of the work.

For the speed-up, each Celery worker has one process, and Redis is a server of our own on loopback.
"""

import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks.costs import Cost, cost
from benchmarks.timing import table
from tests.processes import MANAGE, RedisServer, Site, eventually


def _command(site: Site, *arguments: object) -> Cost:
    return cost(site, MANAGE, *arguments)[0]


def export_of(site: Site) -> Path:
    return site.home / "log.jsonl"


def _imported(site: Site) -> Cost:
    with closing(Site(site.home / "restored")) as empty:
        empty.run("verify")
        try:
            return _command(empty, "import_log", export_of(site))
        finally:
            for file in empty.home.glob("db.sqlite3*"):
                file.unlink()


def _rebuilt(site: Site, *options: str) -> Cost:
    site.python("for table in ResultLine, Standing, Career: table.objects.all().delete()")
    return _command(site, "rebuild", *options)


_COMMANDS: dict[str, Callable[[Site], Cost]] = {
    "export_log": lambda site: _command(site, "export_log", export_of(site)),
    "import_log": _imported,
    "rebuild": _rebuilt,
    "verify": lambda site: _command(site, "verify"),
}


def _rows(sites: tuple[Site, Site], runs: int) -> Iterator[list[str]]:
    for name, run in _COMMANDS.items():
        turns = [[run(site) for site in sites] for _ in range(runs)]
        small, large = (
            Cost(*map(statistics.median, zip(*costs, strict=True)))
            for costs in zip(*turns, strict=True)
        )
        seconds = f"{small.seconds:.1f}", f"{large.seconds:.1f}"
        ratio = f"{large.seconds / small.seconds:.1f}"
        yield [f"`{name}`", *seconds, ratio, f"{small.megabytes:.0f}", f"{large.megabytes:.0f}"]


def measure(small: Site, large: Site, runs: int) -> None:
    """How all four commands grow with the log."""
    headings = ("Command", "Small, s", "Large, s", "Times", "Small, MB", "Large, MB")
    table(headings, _rows((small, large), runs))


def measure_rebuild_and_verify(site: Site) -> None:
    """One run of each, with no broker and no option."""
    costs = ((name, _COMMANDS[name](site)) for name in ("rebuild", "verify"))
    table(
        ("Command", "Seconds", "Largest process, MB", "All processes, MB"),
        (
            [f"`{name}`", f"{seconds:.1f}", f"{largest:.0f}", f"{in_all:.0f}"]
            for name, (seconds, largest, in_all) in costs
        ),
    )


def measure_speed_up(site: Site) -> None:
    """Of `rebuild`, from one local process to two, and from one Celery worker to two."""
    if "--processes" not in site.run("rebuild", "--help").stdout:
        print("This release's `rebuild` uses one process.\n")
        return
    table(("`rebuild` on", "One, s", "Two, s", "Speed-up"), _speed_ups(site))


def _speed_ups(site: Site) -> Iterator[list[str]]:
    for name, rebuild in ("Local processes", _on_processes), ("Celery workers", _on_workers):
        one, two = rebuild(site, 1).seconds, rebuild(site, 2).seconds
        yield [name, f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"]


def _on_processes(site: Site, count: int) -> Cost:
    return _rebuilt(site, f"--processes={count}")


def _on_workers(site: Site, count: int) -> Cost:
    broker = RedisServer(shutil.which("redis-server"), site.home)
    with ExitStack() as held:
        broker.start()
        held.callback(broker.stop)
        held.enter_context(patch.dict(site.env, REDIS_URL=broker.url))
        logs = [held.enter_context(_worker(site, number)) for number in range(count)]
        eventually(lambda: all(" ready." in log.read_text() for log in logs))
        spent = _rebuilt(site)
        assert all("succeeded" in log.read_text() for log in logs), "a worker did nothing"
        return spent


@contextmanager
def _worker(site: Site, number: int) -> Iterator[Path]:
    """As `duelmaster worker` starts it, but with one process. Gives its log."""
    log = site.home / f"worker-{number}.log"
    command = [sys.executable, "-m", "celery", "--app=config", "worker", "--concurrency=1"]
    command += ["--without-gossip", "--without-mingle", "--loglevel=INFO", f"--hostname=w{number}"]
    environment = site.env | {"CELERY_SKIP_CHECKS": "1"}
    with (
        log.open("w") as out,
        subprocess.Popen(
            command, cwd=Path(MANAGE).parent, env=environment, stdout=out, stderr=out
        ) as worker,
    ):
        try:
            yield log
        finally:
            worker.terminate()
