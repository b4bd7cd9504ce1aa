"""Sees that every share is done: by a worker, by another core or, failing those, here."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager, suppress

from django.conf import settings
from django.db import connection

from eventlog import child_processes, counters
from eventlog.progress import Progress
from eventlog.spreading.on_cores import Cores
from eventlog.spreading.on_workers import Workers
from eventlog.spreading.shares import Share

# Each has a database connection, and its own copy of the code in memory.
MOST_PROCESSES = 8


class _Batch:
    """Shares that may be done in any order, and the faults of those that have been."""

    def __init__(self, shares: Sequence[Share], progress: Progress) -> None:
        self.shares = shares
        self.faults: dict[int, list[str]] = {}
        self._progress = progress
        self._done: Counter[str] = Counter()
        self._totals: Counter[str] = Counter()
        for share in shares:
            self._totals[share.stage] += share.size
        for stage, total in self._totals.items():
            progress(stage, 0, total)

    def left(self) -> list[int]:
        return [index for index in range(len(self.shares)) if index not in self.faults]

    def do(self, index: int) -> None:
        self.record(index, self.shares[index].do())

    def record(self, index: int, faults: list[str] | None) -> None:
        if faults is not None:
            self.faults[index] = faults
            stage = self.shares[index].stage
            self._done[stage] += self.shares[index].size
            self._progress(stage, self._done[stage], self._totals[stage])


class Spreader:
    """With no workers and no cores, it does everything in this process."""

    def __init__(self, workers: Workers | None = None, cores: Cores | None = None) -> None:
        self._workers, self._cores = workers, cores

    def do(self, shares: Sequence[Share], progress: Progress) -> list[str]:
        """Returns once all are done, with their faults in the order of the shares."""
        batch = _Batch(shares, progress)
        if self._workers and not self._workers.are_gone:
            _spread(batch, self._workers, joining_in=False)
        if self._cores and (not self._workers or self._workers.are_gone) and batch.left()[1:]:
            _spread(batch, self._cores, joining_in=True)
        for index in batch.left():
            batch.do(index)
        return [fault for index in range(len(shares)) for fault in batch.faults[index]]


@contextmanager
def spreading(processes: int | None) -> Iterator[Spreader]:
    """`processes` counts this one, and leaves the workers out. With None, use what there is."""
    # No other process could see what this transaction has written.
    if connection.in_atomic_block:
        yield Spreader()
        return
    with ExitStack() as held:
        workers = cores = None
        if processes is None and settings.REDIS_URL:
            workers = held.enter_context(closing(Workers()))
        if others := (processes or _worthwhile_processes()) - 1:
            # Some containers have no semaphores, which a pool needs.
            with suppress(OSError, NotImplementedError):
                cores = held.enter_context(closing(Cores(others)))
        yield Spreader(workers, cores)


def _worthwhile_processes() -> int:
    if counters.read(counters.POSITION) < child_processes.FEWEST_EVENTS:
        return 1
    return min(child_processes.usable_cores(), MOST_PROCESSES)


def _spread(batch: _Batch, helpers: Workers | Cores, *, joining_in: bool) -> None:
    """Threads hand out the short shares, while this one does the long. Some may be left undone."""
    asked: dict[Future[list[str] | None], int] = {}
    long = [index for index in batch.left() if batch.shares[index].is_long]

    def do_here(index: int) -> None:
        batch.do(index)
        for future in [one for one in asked if one.done()]:
            batch.record(asked.pop(future), future.result())

    threads = ThreadPoolExecutor(helpers.most_at_once)
    try:
        for index in batch.left():
            if index not in long:
                asked[threads.submit(helpers.ask, batch.shares[index])] = index
        for index in long:
            do_here(index)
        if joining_in:
            for future in reversed(list(asked)):
                if future.cancel():
                    do_here(asked.pop(future))
        for future in as_completed(asked):
            batch.record(asked[future], future.result())
    finally:
        # After an error, those still asking stop when the helpers are closed.
        threads.shutdown(wait=False, cancel_futures=True)
