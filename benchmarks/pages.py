"""Public pages and API lists on a small site and a large one.

Each address in `addresses` is fetched uncached over HTTP, from each site in turn, and its queries
are counted. Site-wide downloads, round pages, ledgers and the arena's page are not among them.
"""

from collections.abc import Iterator
from functools import partial
from itertools import count
from urllib.parse import quote

from benchmarks.addresses import LISTS, PAGES
from benchmarks.serving import serving
from benchmarks.timing import medians, table
from tests.processes import Site, eventually

ROUNDS = 15
_PROBED = {"DJANGO_SETTINGS_MODULE": "benchmarks.probe.settings"}
_UNSEEN = count()


def _uncached(path: str) -> str:
    """The whole address is in the cache's key."""
    return f"{path}{'&' if '?' in path else '?'}unseen={next(_UNSEEN)}"


def _draw(site: Site, path: str) -> None:
    site.get(_uncached(path))


def _compared(small: Site, large: Site, paths: list[str]) -> Iterator[list[object]]:
    for path in paths:
        rivals = {"small": partial(_draw, small, path), "large": partial(_draw, large, path)}
        times = medians(rivals, ROUNDS)
        yield [
            f"`{path}`",
            *(f"{1000 * seconds:.1f}" for seconds in times.values()),
            f"{times['large'] / times['small']:.2f}",
            *(int(site.get(f"/queries/?of={quote(_uncached(path))}")) for site in (small, large)),
        ]


def measure(small: Site, large: Site) -> None:
    with serving(small, 1, 0, **_PROBED), serving(large, 1, 0, **_PROBED):
        eventually(lambda: not small.stale() and not large.stale(), 300)
        headings = ("Small, ms", "Large, ms", "Times slower", "Queries, small", "Queries, large")
        table(("Page, uncached", *headings), _compared(small, large, PAGES))
        table(("API list", *headings), _compared(small, large, LISTS))
