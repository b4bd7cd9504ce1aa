"""One stream's rulings, and which of them are in force."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from rules_engine.core.errors import Refused
from rules_engine.duel.rulings import kinds
from rules_engine.duel.rulings.kinds import Overturned, Ruling

R = TypeVar("R", bound=Ruling)


@dataclass
class Docket:
    # By number, oldest first. `entries` has each one's version in its stream.
    rulings: dict[int, Ruling] = field(default_factory=dict)
    entries: dict[int, int] = field(default_factory=dict)

    def file(self, ruling: Ruling, entry: int = 0) -> None:
        self.rulings[ruling.number], self.entries[ruling.number] = ruling, entry

    def overturned(self) -> dict[int, int]:
        """Each ruling that is not in force, and the overturn that set it aside."""
        aside: dict[int, int] = {}
        # Newest first: an overturn counts only if nothing later has set it aside in turn.
        for ruling in reversed(self.rulings.values()):
            if isinstance(ruling, Overturned) and ruling.number not in aside:
                aside[ruling.overturns] = ruling.number
        return aside

    def in_force(self, kind: type[R]) -> list[R]:
        aside = self.overturned()
        return [r for r in self.rulings.values() if isinstance(r, kind) and r.number not in aside]

    def root(self, number: int) -> Ruling:
        """The ruling at the start of a chain of overturns."""
        ruling = self.rulings[number]
        while isinstance(ruling, Overturned):
            ruling = self.rulings[ruling.overturns]
        return ruling

    def disqualified(self) -> dict[str, int]:
        """Each duellist who stands disqualified, and by which ruling."""
        return {ruling.duellist: ruling.number for ruling in self.in_force(kinds.Disqualified)}

    def struck(self) -> set[str]:
        return {ruling.duellist for ruling in self.in_force(kinds.Disqualified) if ruling.struck}

    def set_result(self) -> kinds.ResultSet | None:
        """The one whose places count."""
        return next(reversed(self.in_force(kinds.ResultSet)), None)

    def after(self, ruling: Ruling) -> "Docket":
        """As it would be with one more ruling."""
        return Docket(self.rulings | {ruling.number: ruling}, self.entries)

    def voided_by(self) -> int | None:
        return next((ruling.number for ruling in self.in_force(kinds.DuelVoided)), None)

    def require_unsuspended(self, duellist: str, day: date) -> None:
        for ruling in self.in_force(kinds.Suspended) if self.rulings else ():
            if ruling.duellist == duellist and ruling.since <= day <= ruling.until:
                raise Refused(
                    f"This duellist is suspended until {ruling.until.day} {ruling.until:%b %Y}, by "
                    f"ruling {ruling.number}. A duel with no date counts as today's.",
                    "duellist",
                )


def with_merged(duellists: Iterable[str], merges: Mapping[str, str]) -> set[str]:
    """These under every id that they have. `merges` gives each merged profile's survivor."""
    survivors = {merges.get(who, who) for who in duellists}
    return survivors.union(who for who, into in merges.items() if into in survivors)
