"""Time and peak memory of the commands that go through a whole log."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import table
from tests.processes import MANAGE, Site


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(site: Site, *arguments: object) -> Cost:
    """Of the whole command, start-up included."""
    started, command = time.perf_counter(), [sys.executable, MANAGE, *map(str, arguments)]
    with subprocess.Popen(
        command, env=site.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        assert process.stdout
        printed = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    assert (status, "100%" in printed) == (0, True), printed
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def export_of(site: Site) -> Path:
    return site.home / "log.jsonl"


def _imported(site: Site) -> Cost:
    with closing(Site(site.home / "restored")) as empty:
        empty.run("verify")
        try:
            return cost(empty, "import_log", export_of(site))
        finally:
            for file in empty.home.glob("db.sqlite3*"):
                file.unlink()


def _rebuilt(site: Site) -> Cost:
    """Tables that are right would only be compared, so the largest ones are emptied first."""
    site.python("for table in ResultLine, Standing, Career: table.objects.all().delete()")
    return cost(site, "rebuild")


_COMMANDS: dict[str, Callable[[Site], Cost]] = {
    "export_log": lambda site: cost(site, "export_log", export_of(site)),
    "import_log": _imported,
    "rebuild": _rebuilt,
    "verify": lambda site: cost(site, "verify"),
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
    headings = ("Command", "Small, s", "Large, s", "Times", "Small, MB", "Large, MB")
    table(headings, _rows((small, large), runs))
