"""python -m benchmarks: the whole service, on a small site and on one ten times its size.

It measures SQLite, and PostgreSQL too if TEST_DATABASE_URL names a server. Each part's module says
how that part is measured.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks import (
    crowd,
    freshness,
    importing,
    large_championship,
    pages,
    plays,
    summaries,
    upkeep,
)
from tests.processes import Site


class Bench(NamedTuple):
    small: Site
    large: Site
    runs: int
    # For how long each room scores.
    seconds: int


def _on_an_empty_site(measure: Callable[[Site], None]) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder, "site"))) as site:
        measure(site)


# In this order, since the later ones add to the sites.
PARTS: dict[str, Callable[[Bench], None]] = {
    "upkeep": lambda on: upkeep.measure(on.small, on.large, on.runs),
    "rebuild": lambda on: upkeep.measure_rebuild_and_verify(on.large),
    "speed-up": lambda on: upkeep.measure_speed_up(on.large),
    "pages": lambda on: pages.measure(on.small, on.large),
    "summaries": lambda on: summaries.measure(on.small, on.large),
    "freshness": lambda on: freshness.measure(on.small, on.large),
    "crowd": lambda on: crowd.full_room(on.large, on.seconds),
    "signed-in": lambda on: crowd.signed_in(on.large, on.seconds // 2),
    "plays": lambda on: plays.measure(on.large),
    "championship": lambda on: _on_an_empty_site(large_championship.measure),
    "importing": lambda on: importing.measure(),
    "log": lambda on: _module(on.large, "benchmarks.log"),
}
# These are slow, or need the clubs that only the full sites have.
_NOT_QUICK = ("upkeep", "pages", "freshness")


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
    # Or the day's backup would be made during the first benchmark that serves the site.
    site.python("from eventlog.backups import making; making.daily()")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--quick", action="store_true", help="under ten minutes: smaller sites, on one database"
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=[*PARTS])
    parser.add_argument("--clubs", type=int, default=100, help="large site; 40 or more for pages")
    parser.add_argument("--runs", type=int, default=3, help="of each whole-log command")
    parser.add_argument("--seconds", type=int, default=60, help="of scoring in the full room")
    parser.add_argument("--logs", type=Path, help="a folder that keeps the generated logs")
    parser.add_argument("--only", choices=("SQLite", "PostgreSQL"))
    if parser.parse_args().quick:
        parser.set_defaults(
            parts=[name for name in PARTS if name not in _NOT_QUICK],
            clubs=10,
            seconds=20,
            only="PostgreSQL" if os.environ.get("TEST_DATABASE_URL") else "SQLite",
        )
    return parser.parse_args()


def _measure(database: str, folder: Path, given: argparse.Namespace) -> None:
    with (
        closing(Site(folder / f"{database}-small")) as small,
        closing(Site(folder / f"{database}-large")) as large,
    ):
        _fill(small, given.clubs // 10, given.logs or folder)
        _fill(large, given.clubs, given.logs or folder)
        for name in (name for name in PARTS if name in given.parts):
            print(f"## {database}: {name}\n", flush=True)
            PARTS[name](Bench(small, large, given.runs, given.seconds))


def main() -> None:
    given = _options()
    servers = {"SQLite": "", "PostgreSQL": os.environ.get("TEST_DATABASE_URL")}
    if servers["PostgreSQL"] is None:
        print("TEST_DATABASE_URL is not set, so PostgreSQL is left out.\n")
    with tempfile.TemporaryDirectory() as folder:
        for database, server in servers.items():
            if server is not None and given.only in (None, database):
                os.environ["TEST_DATABASE_URL"] = server
                _measure(database, Path(folder), given)


if __name__ == "__main__":
    main()
