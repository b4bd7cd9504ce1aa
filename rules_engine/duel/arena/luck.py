"""Hits made, beside the hits that the odds promised."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rules_engine.core.declaring import AsFloat, as_answer
from rules_engine.duel.arena.fight import Fight


@as_answer("rolled", "hits", "expected", "exactly")
@dataclass(frozen=True)
class Luck:
    rolled: Annotated[int, "Shots for which dice were rolled."] = 0
    hits: int = 0
    expected: AsFloat = Fraction(0)

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(
            self.rolled + other.rolled, self.hits + other.hits, self.expected + other.expected
        )

    @property
    def exactly(self) -> Annotated[str, "`expected`, as a fraction."]:
        return str(self.expected)

    @property
    def above(self) -> Fraction:
        return self.hits - self.expected


def luck_in(fight: Fight) -> dict[str, Luck]:
    """For each who has rolled to hit. A shot counts as its dice fell, for as long as it stands."""
    plays = fight.played.plays
    alike = Counter((roll.ask, roll.passed) for at, roll in fight.shots.items() if at in plays)
    found: dict[str, Luck] = {}
    for (ask, passed), count in alike.items():
        luck = Luck(count, count * passed, count * ask.chance)
        found[ask.who] = found.get(ask.who, Luck()) + luck
    return found
