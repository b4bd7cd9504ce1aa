"""A seeded generator of our own, since the standard one may shuffle differently in a new Python."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_MASK = 2**64 - 1


class Chance:
    """SplitMix64. Each `stream` of a seed is a different sequence."""

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._state = _mixed(seed & _MASK) ^ stream

    def below(self, bound: int) -> int:
        self._state = (self._state + 0x9E3779B97F4A7C15) & _MASK
        return _mixed(self._state) * bound >> 64

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result


def _mixed(value: int) -> int:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31
