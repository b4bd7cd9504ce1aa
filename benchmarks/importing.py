"""python -m benchmarks.importing: time, memory and write-lock time of a large import."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import openpyxl

from tests.processes import Site

RUNS = 3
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
    table: list[list[str | int]] = [list(HEADER.split(","))]
    for duel in range(rows // entrants):
        day = f"{2030 + duel % 9}-{duel % 12 + 1:02}-{duel % 28 + 1:02}"
        for place, who in enumerate(dice.sample(range(rows // 25), entrants), 1):
            shots = dice.randint(0, 30)
            tallies = [dice.randint(-4, 20), shots, dice.randint(0, shots), dice.randint(0, 3)]
            heading: list[str | int] = [duel // 50 + 1, day, f"Heat {duel % 50}"]
            entrant = [f"Duellist {who}", f"Team {who % 40}"]
            table.append([*heading, *entrant, place, *tallies, dice.choice(["", "", "yes"])])
    if path.suffix == ".csv":
        path.write_text("\n".join(",".join(map(str, row)) for row in table))
        return
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in table:
        sheet.append(row)
    book.save(path)


def measure(sheet: Path) -> tuple[float, float, float]:
    """Seconds in all, seconds with the write lock held, and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder, "site"))) as site:
        site.run("verify")
        started = time.perf_counter()
        command = [sys.executable, "-c", IMPORT, str(sheet)]
        with subprocess.Popen(
            command, env=site.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            assert process.stdout
            locked = float(process.stdout.read().split()[-1])
            usage = os.wait4(process.pid, 0)[2]
        return time.perf_counter() - started, locked, usage.ru_maxrss / 1024


def main() -> None:
    print("| Sheet | Rows | Seconds | Write lock, s | Peak MB |\n|---|--:|--:|--:|--:|")
    cases = (("csv", 10, 5_000), ("csv", 10, 50_000), ("csv", 2, 50_000), ("xlsx", 10, 50_000))
    with tempfile.TemporaryDirectory() as folder:
        for format, entrants, rows in cases:
            write_sheet(sheet := Path(folder, f"sheet.{format}"), rows, entrants)
            runs = [measure(sheet) for _ in range(RUNS)]
            seconds, locked, peak = map(statistics.median, zip(*runs, strict=True))
            name = f"{format.upper()}, {entrants} a duel"
            print(f"| {name} | {rows:,} | {seconds:.1f} | {locked:.1f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
