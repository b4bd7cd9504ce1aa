"""Rivals take turns, so that a change in the machine's speed falls on them all."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping


def medians(rivals: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Seconds. Each has one turn first that is not counted."""
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(rounds + 1):
        for name, rival in rivals.items():
            started = time.perf_counter()
            rival()
            times[name].append(time.perf_counter() - started)
    return {name: statistics.median(each[1:]) for name, each in times.items()}


def table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """In Markdown, a row at a time."""
    first, *rest = headings
    print(f"| {' | '.join([first, *rest])} |\n|---|{'--:|' * len(rest)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
