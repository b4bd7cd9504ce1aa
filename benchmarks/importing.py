"""python -m benchmarks.importing: time, memory and write-lock time of a large import.

`import_results` is timed as a whole command, on an empty site, until every summary is current. The
lock is the one transaction that appends. To see what readers meet, the same sheet is then uploaded
to a served site with no broker. From the upload until the import is done, a visitor asks ten times
a second for a list that is never cached.
"""

import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import openpyxl

from benchmarks.costs import cost
from benchmarks.timing import table
from tests.processes import Site

RUNS = 3
ROWS, ENTRANTS = 50_000, 10
_READING_PAUSE_SECONDS, _PATIENCE_SECONDS = 0.1, 180
HEADER = "round,date,duel,duellist,team,place,points,shots,hits,kills,died"

# The real command, with a clock around the one transaction that appends.
IMPORT = """
import sys, time, django
django.setup()
from django.core.management import call_command
from eventlog import tasks
from tournaments.imports import operations

append, nudge, moments = operations._append, tasks.nudge, []
operations._append = lambda *args: (moments.append(time.perf_counter()), append(*args))
tasks.nudge = lambda: (moments.append(time.perf_counter()), nudge())
call_command("import_results", sys.argv[1], championship="Big")
print(moments[1] - moments[0])
"""


def write_sheet(path: Path, rows: int, entrants: int) -> None:
    dice = random.Random(rows)
    lines: list[list[str | int]] = [list(HEADER.split(","))]
    for duel in range(rows // entrants):
        day = f"{2030 + duel % 9}-{duel % 12 + 1:02}-{duel % 28 + 1:02}"
        for place, who in enumerate(dice.sample(range(rows // 25), entrants), 1):
            shots = dice.randint(0, 30)
            tallies = [dice.randint(-4, 20), shots, dice.randint(0, shots), dice.randint(0, 3)]
            heading: list[str | int] = [duel // 50 + 1, day, f"Heat {duel % 50}"]
            entrant = [f"Duellist {who}", f"Team {who % 40}"]
            lines.append([*heading, *entrant, place, *tallies, dice.choice(["", "", "yes"])])
    if path.suffix == ".csv":
        path.write_text("\n".join(",".join(map(str, row)) for row in lines))
        return
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in lines:
        sheet.append(row)
    book.save(path)


def _by_command(sheet: Path) -> tuple[float, float, float]:
    """Seconds in all, seconds with the write lock held, and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder, "site"))) as site:
        site.run("verify")
        spent, printed = cost(site, "-c", IMPORT, sheet)
        return spent.seconds, float(printed.split()[-1]), spent.megabytes


def _readers_waits(sheet: Path) -> list[float]:
    """Seconds for each request, while the sheet is checked and then imported."""
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder, "site"))) as site:
        site.run("verify")
        token = site.token()
        site.serve()
        club = site.api("clubs/", {"name": "Tin Town"}, token)["slug"]
        upload = {"club": club, "championship": "Big", "cells": sheet.read_text()}
        site.api("duellists/")
        job = site.api("imports/", upload, token)["id"]
        waits, deadline = [], time.monotonic() + _PATIENCE_SECONDS
        while (state := site.api(f"imports/{job}/", token=token)["state"]) != "done":
            assert state != "refused"
            assert time.monotonic() < deadline, "the import did not finish"
            if state == "ready":
                site.api(f"imports/{job}/confirm/", {}, token)
            for _ in range(5):
                started = time.perf_counter()
                site.api("duellists/")
                waits.append(time.perf_counter() - started)
                time.sleep(_READING_PAUSE_SECONDS)
        return waits


def measure() -> None:
    """One CSV file, on sites of its own. They are on PostgreSQL if TEST_DATABASE_URL is set."""
    with tempfile.TemporaryDirectory() as folder:
        write_sheet(sheet := Path(folder, "sheet.csv"), ROWS, ENTRANTS)
        seconds, locked, peak = _by_command(sheet)
        waits = _readers_waits(sheet)
    headings = ("Rows", "Seconds", "Write lock, s", "Peak MB", "Median reader, ms", "Slowest, ms")
    readers = f"{1000 * statistics.median(waits):.0f}", f"{1000 * max(waits):.0f}"
    table(headings, [[f"{ROWS:,}", f"{seconds:.1f}", f"{locked:.1f}", f"{peak:.0f}", *readers]])


def main() -> None:
    print("| Sheet | Rows | Seconds | Write lock, s | Peak MB |\n|---|--:|--:|--:|--:|")
    cases = (("csv", 10, 5_000), ("csv", 10, 50_000), ("csv", 2, 50_000), ("xlsx", 10, 50_000))
    with tempfile.TemporaryDirectory() as folder:
        for format, entrants, rows in cases:
            write_sheet(sheet := Path(folder, f"sheet.{format}"), rows, entrants)
            runs = [_by_command(sheet) for _ in range(RUNS)]
            seconds, locked, peak = map(statistics.median, zip(*runs, strict=True))
            name = f"{format.upper()}, {entrants} a duel"
            print(f"| {name} | {rows:,} | {seconds:.1f} | {locked:.1f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
