from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

# Told what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def unwatched(stage: str, done: int, total: int) -> None:
    pass


def track(items: Iterable[T], stage: str, total: int, progress: Progress) -> Iterator[T]:
    step = max(total // 50, 1)
    for done, item in enumerate(items):
        if done % step == 0:
            progress(stage, done, total)
        yield item
    progress(stage, total, total)
