"""Time and peak memory of a command, with any processes that it starts."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tests.processes import Site

_SAMPLE_SECONDS = 0.25


class Cost(NamedTuple):
    seconds: float
    # The peak of its largest process.
    megabytes: float
    # The highest sample of all its processes together, with the pages that they share counted once.
    megabytes_in_all: float


def cost(site: Site, *arguments: object) -> tuple[Cost, str]:
    """Runs Python with these arguments, start-up included. Also gives what it printed."""
    started, command = time.perf_counter(), [sys.executable, *map(str, arguments)]
    ended, samples = threading.Event(), [0.0]

    def sample() -> None:
        while not ended.wait(_SAMPLE_SECONDS):
            samples.append(_megabytes_with_children(process.pid))

    with subprocess.Popen(
        command, env=site.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        assert process.stdout
        threading.Thread(target=sample, daemon=True).start()
        printed = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
        ended.set()
    assert (status, "100%" in printed) == (0, True), printed
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024, max(samples)), printed


def _megabytes_with_children(id: int) -> float:
    total = 0.0
    with suppress(OSError, IndexError):
        rollup = Path(f"/proc/{id}/smaps_rollup").read_text()
        total = int(rollup.split("\nPss:")[1].split()[0]) / 1024
        for listed in Path(f"/proc/{id}/task").glob("*/children"):
            total += sum(map(_megabytes_with_children, map(int, listed.read_text().split())))
    return total
