"""Gate order, so that each entrant has every gate as evenly as can be."""

from collections import deque
from collections.abc import Sequence

from rules_engine.championship.draws.seating import Seating
from rules_engine.championship.draws.seating_history import Heats
from rules_engine.core.stopping import stoppable

# Bounds the evening out. A step is one look at one of an entrant's heats.
_STEPS = 4_000_000


class Gates:
    """Counts who has had which gate. A bye has none."""

    def __init__(self, entrants: Sequence[str], past: Sequence[Seating], gates: int) -> None:
        had = {name: [0] * gates for name in entrants}
        for heat in (heat for seating in past for heat in seating if len(heat) > 1):
            for gate, name in enumerate(heat[:gates]):
                if name in had:
                    had[name][gate] += 1
        self._had = list(had.values())
        self._steps = _STEPS

    def assign(self, heat: list[int]) -> list[int]:
        """Give as many as possible a gate that they have had least. The first has first choice."""
        if len(heat) == 1:
            return heat
        wanted = {entrant: self._least_used(entrant, len(heat)) for entrant in heat}
        holders: dict[int, int] = {}
        unlucky = [entrant for entrant in heat if not _claim(entrant, wanted, holders, set())]
        for entrant in unlucky:
            free = (gate for gate in range(len(heat)) if gate not in holders)
            holders[min(free, key=self._had[entrant].__getitem__)] = entrant
        for gate, entrant in holders.items():
            self._had[entrant][gate] += 1
        return [holders[gate] for gate in range(len(heat))]

    def even_out(self, rounds: Sequence[Heats]) -> None:
        """Mend, in place, the repeats that assigning one round at a time has left."""
        sat: list[Heats] = [[] for _ in self._had]
        for heat in (heat for heats in rounds for heat in heats if len(heat) > 1):
            for entrant in heat:
                sat[entrant].append(heat)
        improved = len(rounds) > 1
        while improved:
            improved = False
            for entrant in stoppable(range(len(sat))):
                while self._steps > 0 and self._shed_a_repeat(entrant, sat):
                    improved = True

    def _least_used(self, entrant: int, gates: int) -> list[int]:
        had = self._had[entrant][:gates]
        least = min(had)
        return [gate for gate, times in enumerate(had) if times == least]

    def _shed_a_repeat(self, entrant: int, sat: list[Heats]) -> bool:
        had = self._had[entrant]
        self._steps -= len(had)
        worn = had.index(max(had))
        fresh = (gate for gate, times in enumerate(had) if times < had[worn] - 1)
        return any(self._trade(entrant, worn, gate, sat) for gate in fresh)

    def _trade(self, start: int, worn: int, fresh: int, sat: list[Heats]) -> bool:
        """Pass the worn gate from heat to heat, until it reaches someone who is short of it."""
        queue: deque[tuple[int, Heats]] = deque([(start, [])])
        seen = {start}
        while queue and self._steps > 0:
            entrant, path = queue.popleft()
            if self._had[entrant][worn] < self._had[entrant][fresh]:
                for heat in path:
                    self._swap(heat, worn, fresh)
                return True
            self._steps -= len(sat[entrant]) + len(path) + 8
            for heat in sat[entrant]:
                both = len(heat) > worn and len(heat) > fresh
                if both and heat[worn] == entrant and heat[fresh] not in seen:
                    seen.add(heat[fresh])
                    queue.append((heat[fresh], [*path, heat]))
        return False

    def _swap(self, heat: list[int], first: int, second: int) -> None:
        for old, new in ((first, second), (second, first)):
            self._had[heat[old]][old] -= 1
            self._had[heat[old]][new] += 1
        heat[first], heat[second] = heat[second], heat[first]


def _claim(
    entrant: int, wanted: dict[int, list[int]], holders: dict[int, int], asked: set[int]
) -> bool:
    """Take a wanted gate, moving its holder to another if need be: an augmenting path."""
    for gate in wanted[entrant]:
        if gate not in holders:
            holders[gate] = entrant
            return True
    # The worst gates first, so that those who chose early are the last to be moved.
    for gate in reversed(wanted[entrant]):
        if gate not in asked:
            asked.add(gate)
            if _claim(holders[gate], wanted, holders, asked):
                holders[gate] = entrant
                return True
    return False
