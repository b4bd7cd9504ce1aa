"""What a fact is worth under a scale, given what has been scored so far."""

from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from rules_engine.core.figures import exactly
from rules_engine.duel.play import KILL, Play
from rules_engine.duel.scale import Multiplier, Scale, ScaleLine

_ZERO, _ONE = Fraction(0), Fraction(1)


class Fact(NamedTuple):
    """Something that a scale may put a value on. One play can give several."""

    name: str
    scorers: tuple[str, ...]
    victim: str = ""


class Credit(NamedTuple):
    duellist: str
    points: Fraction


class Pricer:
    """Remembers what caps, running multipliers and advances on kills need."""

    def __init__(self, scale: Scale, can_gain: Callable[[str], bool]) -> None:
        self._scale = scale
        self._can_gain = can_gain
        self._lines: dict[str, list[tuple[int, ScaleLine]]] = {}
        for index, line in enumerate(scale.lines):
            self._lines.setdefault(line.play, []).append((index, line))
        # Most lines only give points, so few plays need theirs looked up for anything else.
        self._finishing = {line.play for line in scale.lines if line.finishes}
        self.cancelling = {line.play for line in scale.lines if line.cancels}
        self.deciding = {one.play for one in scale.lines if one.wins or one.removes or one.prestige}
        self._uses: Counter[tuple[object, ...]] = Counter()
        self._advanced: dict[str, Fraction] = {}
        self._made: set[str] = set()
        self.levels: dict[str, Fraction] = {}

    def copy(self, can_gain: Callable[[str], bool]) -> "Pricer":
        twin = copy(self)
        twin._can_gain, twin._uses = can_gain, self._uses.copy()
        twin._advanced, twin._made = self._advanced.copy(), self._made.copy()
        twin.levels = self.levels.copy()
        return twin

    def has_line(self, name: str) -> bool:
        return name in self._lines

    def finishes(self, name: str) -> bool:
        return name in self._finishing

    def lines_for(self, play: Play, turn: int) -> list[ScaleLine]:
        """Those that are in force for it."""
        if play.kind not in self._lines:
            return []
        return [line for _, line in self._matching(play.kind, play.method, turn)]

    def price(self, play: Play, facts: list[Fact], turn: int) -> list[Credit]:
        """One credit for each duellist whose score this play moves."""
        self._made.add(play.kind)
        priced = [fact for fact in facts if fact.name in self._lines]
        if not (priced or self._advanced):
            return []
        totals: dict[str, Fraction] = {}
        for fact in priced:
            for index, line in self._matching(fact.name, play.method, turn):
                for _ in range(int(play.amount)):
                    for duellist, points in self._apply(index, line, fact, play.method, turn):
                        totals[duellist] = (
                            totals[duellist] + points if duellist in totals else points
                        )
        for fact in facts:
            if fact.name == KILL and (advanced := self._advanced.pop(fact.victim, None)):
                for scorer in fact.scorers:
                    gain = max(totals.get(scorer, Fraction(0)), Fraction(0))
                    totals[scorer] = totals.get(scorer, 0) - min(gain, advanced / len(fact.scorers))
        return [Credit(duellist, points) for duellist, points in totals.items() if points]

    def _matching(self, name: str, method: str, turn: int) -> list[tuple[int, ScaleLine]]:
        """Lines for the play's method take the place of the plain ones."""
        timely = [
            (n, line)
            for n, line in self._lines.get(name, ())
            if _within(line, turn) and line.until not in self._made
        ]
        special = [pair for pair in timely if method and pair[1].method == method]
        return special or [pair for pair in timely if not pair[1].method]

    def _apply(
        self, index: int, line: ScaleLine, fact: Fact, method: str, turn: int
    ) -> Iterator[Credit]:
        if fact.victim and line.victim:
            yield Credit(fact.victim, self._raised(line.victim, fact.victim))
        if not fact.scorers or not self._take((index,), line.limit_in_duel):
            return
        for scorer in fact.scorers:
            if not self._is_due(index, line, scorer):
                continue
            points = self._raised(line.points, scorer)
            if len(fact.scorers) > 1:
                points /= len(fact.scorers)
            if points.numerator > 0:
                points = self._gained(points, method, turn) if self._can_gain(scorer) else _ZERO
            if line.reduces_kill:
                self._advanced[fact.victim] = self._advanced.get(fact.victim, 0) + points
            if line.raises:
                self.levels[scorer] = self._level(scorer) + Fraction(line.raises)
            yield Credit(scorer, points)

    def _is_due(self, index: int, line: ScaleLine, scorer: str) -> bool:
        if line.once_per_level and not self._take((index, scorer, self._level(scorer)), 1):
            return False
        within_limit = self._take((index, scorer), line.limit)
        return within_limit and line.nth in (None, self._uses[index, scorer])

    def _take(self, counter: tuple[object, ...], limit: int | None) -> bool:
        self._uses[counter] += 1
        return limit is None or self._uses[counter] <= limit

    def _level(self, duellist: str) -> Fraction:
        return self.levels.get(duellist, _ONE)

    def _raised(self, points: Decimal, duellist: str) -> Fraction:
        level = self.levels.get(duellist)
        return exactly(points) if level is None else exactly(points) * level

    def _gained(self, points: Fraction, method: str, turn: int) -> Fraction:
        for multiplier in self._scale.multipliers:
            if multiplier.method in ("", method) and _within(multiplier, turn):
                points *= exactly(multiplier.factor)
        return points


def _within(rule: ScaleLine | Multiplier, turn: int) -> bool:
    return (rule.from_turn or 0) <= turn and (rule.to_turn is None or turn <= rule.to_turn)
