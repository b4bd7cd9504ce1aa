"""Hits made, beside the hits that the odds promised."""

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
    found: dict[str, Luck] = {}
    for entry, taken in fight.standing():
        rolls = [roll for roll in taken.rolls if roll.ask.kind == "to hit"]
        for who in dict.fromkeys(roll.ask.who for roll in rolls):
            shots = [
                at
                for at, play in fight.plays_of(entry).items()
                if play.duellist == who and play.kind in ("shot", "hit")
            ]
            # Each roll made one play, in order. An action that cannot miss has no rolls at all.
            for roll, at in zip((r for r in rolls if r.ask.who == who), shots, strict=False):
                if roll.thrown and at in fight.played.plays:
                    found[who] = found.get(who, Luck()) + Luck(1, roll.passed, roll.ask.chance)
    return found
