"""Shares that are done by other processes on this machine."""

import multiprocessing
from concurrent.futures import BrokenExecutor

from eventlog import child_processes
from eventlog.spreading.shares import LONGEST_SECONDS, Share, attempt


class Cores:
    def __init__(self, processes: int) -> None:
        self._pool = child_processes.pool(processes)
        # Each has its next share waiting, so that it never idles while the command is busy.
        self.most_at_once = 2 * processes
        self._is_stuck = False

    def ask(self, share: Share) -> list[str] | None:
        """Waits for the share's faults. None if it was not done."""
        try:
            return self._pool.submit(attempt, share).result(LONGEST_SECONDS)
        except TimeoutError:
            self._is_stuck = True
            return None
        except (BrokenExecutor, OSError):
            return None

    def close(self) -> None:
        if self._is_stuck:
            # Its share has been done here since, and the pool would wait for it for ever.
            for child in multiprocessing.active_children():
                child.kill()
        self._pool.shutdown()
