"""python -m benchmarks: the whole service, on a small site and on one ten times its size.

It measures SQLite, and PostgreSQL too if TEST_DATABASE_URL names a server.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks import crowd, freshness, pages, upkeep
from tests.processes import Site

# In this order, since the last three write to the sites.
PARTS: dict[str, Callable[[Site, Site, int], None]] = {
    "upkeep": upkeep.measure,
    "pages": lambda small, large, runs: pages.measure(small, large),
    "freshness": lambda small, large, runs: freshness.measure(small, large),
    "crowd": lambda small, large, runs: crowd.measure(large),
    "log": lambda small, large, runs: _module(large, "benchmarks.log"),
}


def _module(site: Site, *arguments: str) -> None:
    subprocess.run([sys.executable, "-m", *arguments], env=site.env, check=True)


def _fill(site: Site, clubs: int, logs: Path) -> None:
    """Generated once, and imported after that, so both databases hold the very same log."""
    if (log := logs / f"{clubs}-clubs.jsonl").exists():
        site.run("import_log", log)
    else:
        site.run("verify")
        _module(site, "benchmarks.generator", str(clubs))
        site.run("export_log", log)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=[*PARTS])
    parser.add_argument("--clubs", type=int, default=100, help="large site; 40 or more for pages")
    parser.add_argument("--runs", type=int, default=3, help="of each whole-log command")
    parser.add_argument("--logs", type=Path, help="a folder that keeps the generated logs")
    parser.add_argument("--only", choices=("SQLite", "PostgreSQL"))
    given = parser.parse_args()
    servers = {"SQLite": "", "PostgreSQL": os.environ.get("TEST_DATABASE_URL")}
    if servers["PostgreSQL"] is None:
        print("TEST_DATABASE_URL is not set, so PostgreSQL is left out.\n")
    with tempfile.TemporaryDirectory() as folder:
        for database, server in servers.items():
            if server is None or given.only not in (None, database):
                continue
            os.environ["TEST_DATABASE_URL"] = server
            with ExitStack() as held:
                sites = []
                for clubs in (given.clubs // 10, given.clubs):
                    sites.append(
                        held.enter_context(closing(Site(Path(folder, f"{database}-{clubs}"))))
                    )
                    _fill(sites[-1], clubs, given.logs or Path(folder))
                for name in (name for name in PARTS if name in given.parts):
                    print(f"## {database}: {name}\n", flush=True)
                    PARTS[name](sites[0], sites[1], given.runs)


if __name__ == "__main__":
    main()
