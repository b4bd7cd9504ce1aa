"""The order of a championship's rounds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Protocol

from rules_engine.core.declaring import as_answer
from rules_engine.core.errors import Refused
from rules_engine.core.round_names import order_of, round_number
from rules_engine.core.text import name_key, remembering, tidy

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


# The duels of one round.
Group = list[Scheduled]


@as_answer("number", "title")
@dataclass
class Round:
    number: int
    title: str
    duels: list[str] = field(default_factory=list)
    key: str = ""

    @property
    def initials(self) -> str:
        """For the head of a narrow column: `R3`, `W2` or `Fin`."""
        if number := round_number(self.title):
            return f"R{number}"
        digits = re.search(r"\d{1,3}$", self.title)
        return f"{self.title[0]}{digits[0]}" if digits else self.title[:3]


def round_label(raw: str) -> str:
    """`Round 3`, `R3` and `03` are all `3`. Any other label, such as `Final`, is kept."""
    label = tidy(raw)
    return str(int(found[1])) if (found := _NUMBERED.fullmatch(label)) else label


@remembering
def round_key(raw: str) -> str:
    return name_key(round_label(raw))


def round_title(label: str) -> str:
    return f"Round {label}" if _NUMBERED.fullmatch(label) else label


def arrange(duels: Sequence[Scheduled], planned: Sequence[str] = ()) -> list[Round]:
    """Group duels, given in the order they were recorded, into rounds in playing order.

    Numbered rounds keep their numbers. Others follow them, unless dated before them all. A duel
    with no round is a round of its own. Those whose keys are `planned` keep that order.
    """
    groups: dict[tuple[str, str], Group] = {}
    for duel in duels:
        groups.setdefault((name_key(duel.round), "" if duel.round else duel.id), []).append(duel)
    by_number, named = _numbered(list(groups.values()))
    numbered, others = list(by_number.values()), _in_order(named)
    start = _day([duel for group in numbered for duel in group])
    before = [group for group in others if start and (_day(group) or start) < start]
    after = [group for group in others if not (start and (_day(group) or start) < start)]
    numbers = list(by_number) or [0]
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


def _numbered(groups: list[Group]) -> tuple[dict[int, Group], list[Group]]:
    """Rounds such as `3` and `3rd Round` by their numbers, lowest first, and then the rest."""
    numbered = {int(g[0].round): g for g in groups if _NUMBERED.fullmatch(g[0].round)}
    named = []
    for group in groups:
        if _NUMBERED.fullmatch(group[0].round):
            continue
        number = round_number(group[0].round)
        if number is None or number in numbered:
            named.append(group)
        else:
            numbered[number] = group
    return dict(sorted(numbered.items())), named


def _in_order(groups: list[Group]) -> list[Group]:
    """By date if all are dated, then by what their names say, and otherwise as recorded."""
    groups = [groups[index] for index in order_of([group[0].round for group in groups])]
    if all(map(_day, groups)):
        groups.sort(key=lambda group: _day(group) or date.min)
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
