"""From sending a close or a ruling until both the standings and the profile show it.

Each write also sets a worker to the whole site's ratings, records and leaderboards, so the later
rounds compete with that. It adds duels to the generated sites.
"""

import secrets
import statistics
import time
from collections.abc import Callable
from typing import Any

from benchmarks.serving import new_token, serving
from benchmarks.timing import table
from tests.processes import Site

ROUNDS, PAUSE = 9, 0.5
# The one season that a generated club leaves open.
_SEASON = "league-3-9"


def _figures(site: Site, who: str) -> tuple[str, str]:
    """The duellist's wins, in the standings and on the profile."""
    rows = site.api(f"championships/{_SEASON}/standings/")["results"]
    standing = next(row for row in rows if row["duellist"] == who)
    return standing["wins"], site.api(f"careers/{who}/")["handbook"]["wins"]


def _until_shown(site: Site, who: str, write: Callable[[], object]) -> float:
    before = _figures(site, who)
    started = time.perf_counter()
    write()
    while any(old == new for old, new in zip(before, _figures(site, who), strict=True)):
        assert time.perf_counter() - started < 60, "No worker caught up."
        time.sleep(0.01)
    return time.perf_counter() - started


def _round(site: Site, token: str) -> tuple[float, float]:
    """A duel is won, and then its winner is disqualified."""

    def post(path: str, **body: object) -> Any:
        return site.api(path, body, token)

    field = site.api(f"championships/{_SEASON}/standings/")["results"][:8]
    winner, *others = (row["duellist"] for row in field)
    entrants = [{"name": row["name"]} for row in field]
    heading = {"championship": _SEASON, "name": secrets.token_hex(4), "played_on": "2034-12-01"}
    duel = post("live/", **heading, scale="nova", entrants=entrants, another=True)["slug"]
    for turn, target in enumerate(others[:3], 1):
        post(f"live/{duel}/plays/", play="kill", duellist=winner, target=target, turn=turn)
    time.sleep(PAUSE)
    closing = _until_shown(site, winner, lambda: post(f"live/{duel}/close/"))
    draft = {"duel": duel, "duellist": winner, "reason": "Overweight"}
    seen = post("rulings/preview/", **draft)["seen"]
    return closing, _until_shown(site, winner, lambda: post("rulings/", **draft, seen=seen))


def measure(small: Site, large: Site) -> None:
    tokens = {site: new_token(site) for site in (small, large)}
    with serving(small, workers=1), serving(large, workers=1):
        # The first round waits for the workers to start, and is not counted.
        _, *rounds = [[_round(*each) for each in tokens.items()] for _ in range(ROUNDS + 1)]
    rows = []
    for write, label in enumerate(("Closing a duel", "Confirming a ruling")):
        few, many = ([1000 * times[site][write] for times in rounds] for site in (0, 1))
        usual = statistics.median(few), statistics.median(many)
        ratio = f"{usual[1] / usual[0]:.2f}"
        rows.append([label, *(f"{ms:.0f}" for ms in usual), ratio, f"{max(many):.0f}"])
    table(("Current after", "Small, ms", "Large, ms", "Times slower", "Slowest, large, ms"), rows)
