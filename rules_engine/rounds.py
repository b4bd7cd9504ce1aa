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


def round_label(raw: str) -> str:
    """`Round 3`, `R3` and `03` are all `3`. Any other label, such as `Final`, is kept."""
    label = tidy(raw)
    return str(int(found[1])) if (found := _NUMBERED.fullmatch(label)) else label


def round_title(label: str) -> str:
    return f"Round {label}" if _NUMBERED.fullmatch(label) else label


def arrange(duels: Sequence[Scheduled]) -> list[Round]:
    """Group duels, given in the order they were recorded, into rounds in playing order.

    Numbered rounds keep their numbers, and others follow them. Those others go by date if all are
    dated, else as recorded. A duel with no round is a round of its own.
    """
    groups: dict[tuple[str, str], list[Scheduled]] = {}
    for duel in duels:
        groups.setdefault((name_key(duel.round), "" if duel.round else duel.id), []).append(duel)
    numbered = [group for group in groups.values() if _NUMBERED.fullmatch(group[0].round)]
    others = [group for group in groups.values() if not _NUMBERED.fullmatch(group[0].round)]
    if all(any(duel.played_on for duel in group) for group in others):
        others.sort(key=lambda group: min(d.played_on for d in group if d.played_on))
    rounds = [
        Round(int(group[0].round), round_title(group[0].round), [duel.id for duel in group])
        for group in sorted(numbered, key=lambda group: int(group[0].round))
    ]
    for number, group in enumerate(others, rounds[-1].number + 1 if rounds else 1):
        rounds.append(Round(number, group[0].round or group[0].name, [d.id for d in group]))
    return rounds


def through(rounds: Sequence[Round], last: int | None) -> list[Round]:
    """The rounds up to and including number `last`, or all of them."""
    if last is None:
        return list(rounds)
    if not rounds:
        raise Refused("No round has been played yet.", "after_round")
    if last < rounds[0].number:
        raise Refused(f"The first round is number {rounds[0].number}.", "after_round")
    return [played for played in rounds if played.number <= last]
