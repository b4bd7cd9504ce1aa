"""Rulings. Each lives in the stream of its scope, a duel or a championship, with its overturns."""

from collections.abc import Container
from dataclasses import dataclass, field

from rules_engine.errors import Refused
from rules_engine.event import Event
from rules_engine.text import clean_text


class Disqualified(Event, frozen=True):
    TYPE = "ruling.disqualified"
    number: int
    duellist: str
    reason: str


class Overturned(Event, frozen=True):
    TYPE = "ruling.overturned"
    number: int
    overturns: int
    reason: str


EVENTS = (Disqualified, Overturned)


@dataclass
class Docket:
    """One stream's rulings by number, oldest first."""

    rulings: dict[int, Disqualified | Overturned] = field(default_factory=dict)

    def overturned(self) -> dict[int, int]:
        """Each ruling that is not in force, and the overturn that set it aside."""
        aside: dict[int, int] = {}
        # Newest first: an overturn counts only if nothing later has set it aside in turn.
        for ruling in reversed(self.rulings.values()):
            if isinstance(ruling, Overturned) and ruling.number not in aside:
                aside[ruling.overturns] = ruling.number
        return aside

    def disqualified(self) -> dict[str, int]:
        """Each duellist who stands disqualified, and by which ruling."""
        aside = self.overturned()
        return {
            ruling.duellist: ruling.number
            for ruling in self.rulings.values()
            if isinstance(ruling, Disqualified) and ruling.number not in aside
        }

    def subject(self, number: int) -> str:
        """The duellist whom a ruling concerns, through any chain of overturns."""
        ruling = self.rulings[number]
        while isinstance(ruling, Overturned):
            ruling = self.rulings[ruling.overturns]
        return ruling.duellist


def disqualify(
    docket: Docket, *, entrants: Container[str], number: int, duellist: str, reason: str
) -> list[Event]:
    if duellist not in entrants:
        raise Refused("That duellist did not take part.", "duellist")
    if earlier := docket.disqualified().get(duellist):
        raise Refused(f"That duellist is already disqualified, by ruling {earlier}.", "duellist")
    return [Disqualified(number, duellist, clean_text(reason, "reason"))]


def overturn(docket: Docket, *, number: int, overturns: int, reason: str) -> list[Event]:
    if earlier := docket.overturned().get(overturns):
        raise Refused(f"Ruling {overturns} is already overturned, by ruling {earlier}.")
    return [Overturned(number, overturns, clean_text(reason, "reason"))]
