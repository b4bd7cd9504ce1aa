"""The order of a championship's rounds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Protocol

from rules_engine.errors import Refused
from rules_engine.text import name_key, tidy

_NUMBERED = re.compile(r"(?:(?:round|rnd|rd|r)\.? ?)?#?0*(\d{1,6})(?:[.,]0*|st|nd|rd|th)?", re.I)


class Scheduled(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def round(self) -> str: ...
    @property
    def played_on(self) -> date | None: ...


@dataclass
class Round:
    number: int
    title: str
    duels: list[str] = field(default_factory=list)
    key: str = ""

    @property
    def initials(self) -> str:
        """For the head of a narrow column: `R3`, `W2` or `Fin`."""
        digits = re.search(r"\d{1,3}$", self.title)
        return f"{self.title[0]}{digits[0]}" if digits else self.title[:3]


def round_label(raw: str) -> str:
    """`Round 3`, `R3` and `03` are all `3`. Any other label, such as `Final`, is kept."""
    label = tidy(raw)
    return str(int(found[1])) if (found := _NUMBERED.fullmatch(label)) else label


def round_key(raw: str) -> str:
    return name_key(round_label(raw))


def round_title(label: str) -> str:
    return f"Round {label}" if _NUMBERED.fullmatch(label) else label


def arrange(duels: Sequence[Scheduled], planned: Sequence[str] = ()) -> list[Round]:
    """Group duels, given in the order they were recorded, into rounds in playing order.

    Numbered rounds keep their numbers. Others follow them, unless dated before them all. A duel
    with no round is a round of its own. Those whose keys are `planned` keep that order.
    """
    groups: dict[tuple[str, str], list[Scheduled]] = {}
    for duel in duels:
        groups.setdefault((name_key(duel.round), "" if duel.round else duel.id), []).append(duel)
    numbered = [group for group in groups.values() if _NUMBERED.fullmatch(group[0].round)]
    numbered.sort(key=lambda group: int(group[0].round))
    others = _in_order([g for g in groups.values() if not _NUMBERED.fullmatch(g[0].round)])
    start = _day([duel for group in numbered for duel in group])
    before = [group for group in others if start and (_day(group) or start) < start]
    after = [group for group in others if not (start and (_day(group) or start) < start)]
    numbers = [int(group[0].round) for group in numbered] or [0]
    slots = [
        *enumerate(before, numbers[0] - len(before)),
        *zip(numbers, numbered, strict=False),
        *enumerate(after, numbers[-1] + 1),
    ]
    staged = iter(groups[key, ""] for key in planned if (key, "") in groups)
    rounds = []
    for number, found in slots:
        group = next(staged) if name_key(found[0].round) in planned else found
        title = round_title(group[0].round) or group[0].name
        rounds.append(Round(number, title, [duel.id for duel in group], name_key(group[0].round)))
    return rounds


def _in_order(groups: list[list[Scheduled]]) -> list[list[Scheduled]]:
    """By date if all are dated, by number if all are like `Week 2`, and otherwise as recorded."""
    if all(map(_day, groups)):
        return sorted(groups, key=lambda group: _day(group) or date.min)
    parts = [re.fullmatch(r"(\D*)(\d+)", name_key(group[0].round)) for group in groups]
    if all(parts) and len({part[1] for part in parts if part}) == 1:
        return sorted(groups, key=lambda group: int(re.sub(r"\D", "", group[0].round) or 0))
    return groups


def _day(duels: Sequence[Scheduled]) -> date | None:
    return min((duel.played_on for duel in duels if duel.played_on), default=None)


def through(rounds: Sequence[Round], last: int | None) -> list[Round]:
    """The rounds up to and including number `last`, or all of them."""
    if last is None:
        return list(rounds)
    if not rounds:
        raise Refused("No round has been played yet.", "after_round")
    if last < rounds[0].number:
        raise Refused(f"The first round is number {rounds[0].number}.", "after_round")
    return [played for played in rounds if played.number <= last]
