"""A ladder: a long ranking, kept in parts so that one duellist can move without touching the rest.

Certain duellists, picked by their ids, begin a part wherever they stand. So the parts depend only
on who is on the ladder now, and not on the order in which they came and went.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from zlib import crc32

import msgspec

# The mean number of rungs in a part.
IN_A_PART = 32

TieBreak = tuple[int | str, ...]


class Rung(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A value in its lowest terms. Those who are level stand in the order of `tie_break`."""

    duellist: str
    numerator: int
    denominator: int
    # No two rungs of one ladder have the same.
    tie_break: TieBreak
    # The Duels that the value is taken over.
    counted: int = 0

    @property
    def value(self) -> Fraction:
        return Fraction(self.numerator, self.denominator)


class Outline(msgspec.Struct, array_like=True):
    """Enough of a ladder to rank any rung, and to find its part. Both are numbered from 0."""

    # The first rung of each part but part 0, which holds any rungs that stand above them all.
    starts: list[Rung] = []
    sizes: list[int] = msgspec.field(default_factory=lambda: [0])
    # For each rung: its `counted`, and 1 if it is level with the one above.
    counted: list[int] = []
    tied: bytearray = bytearray()

    def __len__(self) -> int:
        return len(self.tied)

    def level_with(self, number: int) -> range:
        """The rungs that have the same value as this one."""
        below = self.tied.find(0, number + 1)
        return range(self.tied.rfind(0, 0, number + 1), len(self) if below < 0 else below)

    def locate(self, numbers: Iterable[int]) -> list[tuple[int, int]]:
        """Each rung's part, and its number within that."""
        firsts = [0, *accumulate(self.sizes)]
        found = ((bisect_right(firsts, number) - 1, number) for number in numbers)
        return [(part, number - firsts[part]) for part, number in found]

    def start_of(self, part: int) -> Rung | None:
        return self.starts[part - 1] if part else None

    def parts_touched(self, gone: Iterable[Rung], come: Iterable[Rung]) -> set[int]:
        touched = set(map(self._part_for, come))
        for rung in gone:
            touched.add(part := self._part_for(rung))
            if rung == self.start_of(part):
                # The rest of its part will join the one above.
                touched.add(part - 1)
        return touched

    def move(
        self, touched: Mapping[int, Sequence[Rung]], gone: Collection[Rung], come: Iterable[Rung]
    ) -> list[list[Rung]]:
        """Take rungs off and put rungs on. Returns the parts that replace the `touched` ones."""
        parts = {part: list(rungs) for part, rungs in touched.items()}
        for rung in gone:
            parts[self._part_for(rung)].remove(rung)
        for rung in come:
            parts[self._part_for(rung)].append(rung)
        replacements = []
        # From the foot of the ladder, so that the numbers of the runs to come still hold.
        for run in reversed(list(_runs(parts))):
            rungs = sorted((rung for part in run for rung in parts[part]), key=_standing)
            replacements += self._replace(run, rungs)
        return replacements

    def _part_for(self, rung: Rung) -> int:
        return bisect_right(self.starts, _standing(rung), key=_standing) if self.starts else 0

    def _replace(self, run: range, rungs: list[Rung]) -> list[list[Rung]]:
        """Unless the run is at the top of the ladder, its first rung is as it was."""
        first, stop = sum(self.sizes[: run.start]), sum(self.sizes[: run.stop])
        if run.stop < len(self.sizes):
            self.tied[stop] = bool(rungs) and _are_level(rungs[-1], self.starts[run.stop - 1])
        tied = [self.tied[first] if run.start else 0] if rungs else []
        self.tied[first:stop] = [*tied, *map(_are_level, rungs, rungs[1:])]
        self.counted[first:stop] = [rung.counted for rung in rungs]

        cuts = [number for number, rung in enumerate(rungs) if begins_part(rung)]
        self.starts[max(run.start - 1, 0) : run.stop - 1] = [rungs[cut] for cut in cuts]
        edges = [*cuts, len(rungs)] if run.start else [0, *cuts, len(rungs)]
        parts = [rungs[start:end] for start, end in pairwise(edges)]
        self.sizes[run.start : run.stop] = map(len, parts)
        return [part for part in parts if part]


def begins_part(rung: Rung) -> bool:
    return crc32(rung.duellist.encode()) % IN_A_PART == 0


def _standing(rung: Rung) -> tuple[int, TieBreak]:
    """Sorts the highest first. It is as exact as the fraction for any 64-bit denominator."""
    return -(rung.numerator << 128) // rung.denominator, rung.tie_break


def _are_level(one: Rung, other: Rung) -> bool:
    return one.numerator == other.numerator and one.denominator == other.denominator


def _runs(numbers: Collection[int]) -> Iterator[range]:
    """Those that are consecutive, lowest first."""
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    stops = sorted(number + 1 for number in numbers if number + 1 not in numbers)
    return map(range, firsts, stops)
