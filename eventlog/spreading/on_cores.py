"""Shares that are done by other processes on this machine."""

from concurrent.futures import BrokenExecutor

from eventlog import child_processes
from eventlog.spreading.shares import LONGEST_SECONDS, Share, attempt


class Cores:
    def __init__(self, processes: int) -> None:
        self._pool = child_processes.pool(processes)
        # Each has its next share waiting, so that it never idles while the command is busy.
        self.most_at_once = 2 * processes

    def ask(self, share: Share) -> list[str] | None:
        """Waits for the share's faults. None if it was not done."""
        try:
            return self._pool.submit(attempt, share).result(LONGEST_SECONDS)
        except (BrokenExecutor, TimeoutError, OSError):
            return None

    def close(self) -> None:
        self._pool.shutdown()
