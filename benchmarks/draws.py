"""python -m benchmarks.draws: the time to draw a round, and its rematches beside a shuffle's.

It draws 1,000 entrants for ten rounds with three seeds, and fails if any draw takes 5 seconds. A
rematch is any meeting of a pair after its first. A shuffle deals each round blind to the past.
"""

import random
import time
from collections.abc import Sequence
from itertools import combinations, islice
from typing import NamedTuple

from rules_engine.championship.draws.drawing import draw
from rules_engine.championship.draws.methods import Method
from rules_engine.championship.draws.seating import Seating, heat_sizes

FIELD = [str(number) for number in range(1_000)]
ROUNDS = 10
SEEDS = (1, 2, 3)
TARGET_SECONDS = 5


class Case(NamedTuple):
    method: Method
    heat_size: int
    clubs: int = 0
    together: bool = False

    def __str__(self) -> str:
        clubs = f", {self.clubs} clubs" if self.clubs else ""
        together = ", planned together" if self.together else ""
        return f"{self.method.capitalize()}, heats of {self.heat_size}{clubs}{together}"


CASES = (
    Case(Method.RANDOM, 8),
    Case(Method.RANDOM, 8, together=True),
    Case(Method.RANDOM, 8, clubs=5),
    Case(Method.SEEDED, 8),
    Case(Method.STANDING, 8),
    Case(Method.RANDOM, 40),
)


def rematches(rounds: Sequence[Seating]) -> int:
    """Every meeting of a pair after its first."""
    met = [pair for heats in rounds for heat in heats for pair in combinations(sorted(heat), 2)]
    return len(met) - len(set(met))


def shuffled(heat_size: int, chance: random.Random) -> Seating:
    order = iter(chance.sample(FIELD, len(FIELD)))
    return tuple(tuple(islice(order, size)) for size in heat_sizes(len(FIELD), heat_size))


def measure(case: Case, seed: int) -> tuple[float, int, int]:
    """The slowest call in seconds, the draw's rematches, and the shuffle's."""
    clubs = {name: str(int(name) % case.clubs) for name in FIELD if case.clubs}
    past: list[Seating] = []
    slowest = 0.0
    while len(past) < ROUNDS:
        started = time.perf_counter()
        past += draw(
            FIELD,
            heat_size=case.heat_size,
            seed=seed,
            method=case.method,
            rounds=ROUNDS if case.together else 1,
            past=past,
            clubs=clubs,
        )
        slowest = max(slowest, time.perf_counter() - started)
    chance = random.Random(seed)
    return slowest, rematches(past), rematches([shuffled(case.heat_size, chance) for _ in past])


def largest(heat_size: int) -> float:
    started = time.perf_counter()
    draw([str(number) for number in range(2_000)], heat_size=heat_size, seed=1, rounds=60)
    return time.perf_counter() - started


def main() -> None:
    print("| Draw | Slowest, s | Rematches | A shuffle's |\n|---|--:|--:|--:|")
    slowest = 0.0
    for case in CASES:
        seconds, ours, plain = zip(*(measure(case, seed) for seed in SEEDS), strict=True)
        slowest = max(slowest, *seconds)
        means = " | ".join(f"{sum(counts) / len(SEEDS):,.0f}" for counts in (ours, plain))
        print(f"| {case} | {max(seconds):.2f} | {means} |", flush=True)
    for heat_size in (2, 8, 40):
        print(f"2,000 entrants, 60 rounds, heats of {heat_size}: {largest(heat_size):.1f} s")
    if slowest >= TARGET_SECONDS:
        raise SystemExit(f"A round took {slowest:.1f} s. The target is under {TARGET_SECONDS}.")


if __name__ == "__main__":
    main()
