from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class LazyList(Generic[T]):
    """A list of known length, of which only the part that is shown is fetched."""

    length: int
    between: Callable[[int, int], list[T]]

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, span: slice) -> list[T]:
        return self.between(*span.indices(self.length)[:2])

    def __iter__(self) -> Iterator[T]:
        return iter(self[:])
