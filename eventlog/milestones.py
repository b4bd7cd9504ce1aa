"""What was worked out from a stream, at a few of its latest versions."""

from typing import Generic, TypeVar

T = TypeVar("T")

_LATEST, _OLDER, _SPAN = 3, 2, 64


class Milestones(Generic[T]):
    """A reader's snapshot may be behind the newest, so some older ones are kept to resume from.

    Threads may share it. If two add at once one addition may be lost, which only costs time.
    """

    def __init__(self) -> None:
        self._kept: list[tuple[int, T]] = []
        self.version = 0

    def newest_first(self) -> list[T]:
        return [value for _, value in self._kept]

    def add(self, version: int, value: T) -> None:
        by_version = dict(self._kept) | {version: value}
        versions = sorted(by_version, reverse=True)
        # The first in each span stays until two later spans have begun.
        firsts = {older // _SPAN: older for older in versions[_LATEST:]}
        staying = versions[:_LATEST] + list(firsts.values())[:_OLDER]
        self._kept, self.version = [(at, by_version[at]) for at in staying], versions[0]
