"""Rolls: what the rules ask for, and what the table answered."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from fractions import Fraction
from functools import cache

from rules_engine.core import limits
from rules_engine.core.errors import Refused
from rules_engine.core.event import Value

# From a number of sides to the face that came up.
Roller = Callable[[int], int]


class Source(StrEnum):
    TYPED = "typed"
    SERVER = "server"
    STATED = "stated"


class Ask(Value, frozen=True):
    """A roll that is owed: a check if it has `needed` or `at_most`, a pick if it has `options`.

    `each` die is wanted, and not just their sum, where sixes count. `cause` is a hit's entry.
    """

    who: str
    kind: str
    why: str
    dice: int = 1
    sides: int = 6
    needed: int | None = None
    at_most: int | None = None
    options: tuple[str, ...] = ()
    each: bool = False
    cause: int = 0

    @property
    def is_check(self) -> bool:
        return self.needed is not None or self.at_most is not None

    def passes(self, total: int) -> bool:
        return total <= self.at_most if self.at_most is not None else total >= (self.needed or 0)

    @property
    def chance(self) -> Fraction:
        ways = sum(n for total, n in _ways(self.dice, self.sides).items() if self.passes(total))
        return Fraction(ways, self.sides**self.dice)


class Answer(Value, frozen=True):
    """A stated check has the `total` 1 for yes or 0 for no. A pick counts its options from 1."""

    total: int
    faces: tuple[int, ...] = ()
    source: Source = Source.TYPED


class Roll(Value, frozen=True):
    ask: Ask
    answer: Answer

    @property
    def passed(self) -> bool:
        total = self.answer.total
        return bool(total) if self.answer.source is Source.STATED else self.ask.passes(total)

    @property
    def thrown(self) -> int:
        """What the dice showed, or 0 if the outcome was stated."""
        return 0 if self.answer.source is Source.STATED else self.answer.total


class Owed(Exception):
    """The action cannot go on without this roll."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class Dice:
    """Gives out the table's answers in order, and then the roller's, if there is one."""

    def __init__(self, answers: Iterable[Answer] = (), roller: Roller | None = None) -> None:
        self.unused, self._roller = list(answers)[::-1], roller
        self.rolls: list[Roll] = []

    def roll(self, ask: Ask) -> Roll:
        if self.unused:
            answer = _checked(ask, self.unused.pop())
        elif self._roller:
            faces = tuple(self._roller(ask.sides) for _ in range(ask.dice))
            answer = Answer(sum(faces), faces, Source.SERVER)
        else:
            raise Owed(ask)
        self.rolls.append(Roll(ask, answer))
        return self.rolls[-1]


def _checked(ask: Ask, answer: Answer) -> Answer:
    if answer.source is Source.STATED:
        least, most = (1, ask.sides) if ask.options else (0, 1 if ask.is_check else limits.TALLY)
        if answer.faces or not least <= answer.total <= most:
            raise Refused(f"State this outcome as a number from {least} to {most:,}.", "rolls")
        return answer
    dice = "One die" if ask.dice == 1 else f"{ask.dice} dice"
    if not ask.dice <= answer.total <= ask.dice * ask.sides:
        message = f"{dice} can show {ask.dice} to {ask.dice * ask.sides}, and not {answer.total}."
        raise Refused(message, "rolls")
    faces = answer.faces or ((answer.total,) if ask.dice == 1 else ())
    if not faces and ask.each:
        raise Refused("Metal armor wears by what each die shows, so give each die.", "rolls")
    shown = all(1 <= face <= ask.sides for face in faces) and sum(faces) == answer.total
    if faces and not (shown and len(faces) == ask.dice):
        raise Refused(f"Give {dice.lower()}, each from 1 to {ask.sides}.", "rolls")
    return Answer(answer.total, faces, answer.source)


@cache
def _ways(dice: int, sides: int) -> dict[int, int]:
    if not dice:
        return {0: 1}
    fewer = _ways(dice - 1, sides)
    return {
        total: sum(fewer.get(total - face, 0) for face in range(1, sides + 1))
        for total in range(dice, dice * sides + 1)
    }
