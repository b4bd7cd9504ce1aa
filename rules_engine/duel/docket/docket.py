"""One stream's rulings, and the effects of those that are in force."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.docket.effects import (
    Disqualify,
    Effect,
    Overturn,
    SetPlaces,
    Suspend,
    VoidDuel,
)
from rules_engine.duel.docket.filed import FiledRuling

E = TypeVar("E", bound=Effect)


@dataclass
class Docket:
    # By number, oldest first. `entries` has each one's version in its stream.
    rulings: dict[int, FiledRuling] = field(default_factory=dict, init=False)
    entries: dict[int, int] = field(default_factory=dict, init=False)
    # Those of every ruling, in force or not, oldest first.
    all_effects: list[Effect] = field(default_factory=list, init=False, compare=False)

    def file(self, ruling: FiledRuling, entry: int = 0) -> None:
        self.rulings[ruling.number], self.entries[ruling.number] = ruling, entry
        self.all_effects += [replace(one, number=ruling.number) for one in ruling.effects()]

    def take_out(self, number: int) -> None:
        del self.rulings[number], self.entries[number]
        self.all_effects = [effect for effect in self.all_effects if effect.number != number]

    def copy(self) -> "Docket":
        twin = Docket()
        twin.rulings, twin.entries = self.rulings.copy(), self.entries.copy()
        twin.all_effects = self.all_effects.copy()
        return twin

    def after(self, ruling: FiledRuling) -> "Docket":
        """As it would be with one more ruling."""
        docket = self.copy()
        docket.file(ruling)
        return docket

    def overturned(self) -> dict[int, int]:
        """Each ruling that is not in force, and the overturn that set it aside."""
        aside: dict[int, int] = {}
        # Newest first: an overturn counts only if nothing later has set it aside in turn.
        for effect in reversed(self.all_effects):
            if isinstance(effect, Overturn) and effect.number not in aside:
                aside[effect.overturns] = effect.number
        return aside

    def in_force(self) -> list[FiledRuling]:
        aside = self.overturned()
        return [ruling for ruling in self.rulings.values() if ruling.number not in aside]

    def effects(self, kind: type[E]) -> list[E]:
        """Those of one type that are in force, oldest first."""
        aside = self.overturned()
        return [e for e in self.all_effects if isinstance(e, kind) and e.number not in aside]

    def target_of(self, number: int) -> int | None:
        """The ruling that this one overturns, if it is an overturn."""
        effects = self.rulings[number].effects()
        return next((one.overturns for one in effects if isinstance(one, Overturn)), None)

    def root(self, number: int) -> FiledRuling:
        """The ruling at the start of a chain of overturns."""
        while (target := self.target_of(number)) is not None:
            number = target
        return self.rulings[number]

    def disqualified(self) -> dict[str, int]:
        """Each duellist who stands disqualified, and by which ruling."""
        return {one.duellist: one.number for one in self.effects(Disqualify)}

    def struck(self) -> set[str]:
        return {one.duellist for one in self.effects(Disqualify) if one.struck}

    def set_result(self) -> SetPlaces | None:
        """The one whose places count."""
        return next(reversed(self.effects(SetPlaces)), None)

    def voided_by(self) -> int | None:
        return next((one.number for one in self.effects(VoidDuel)), None)

    def require_unsuspended(self, duellist: str, day: date) -> None:
        for one in self.effects(Suspend):
            if one.duellist == duellist and one.since <= day <= one.until:
                raise Refused(
                    f"This duellist is suspended until {one.until.day} {one.until:%b %Y}, by "
                    f"ruling {one.number}. A duel with no date counts as today's.",
                    "duellist",
                )


def struck_by(ruling: FiledRuling) -> list[str]:
    """Those whose results the ruling strikes while it is in force."""
    return [one.duellist for one in ruling.effects() if isinstance(one, Disqualify) and one.struck]


def with_merged(duellists: Iterable[str], merges: Mapping[str, str]) -> set[str]:
    """These under every id that they have. `merges` gives each merged profile's survivor."""
    survivors = {merges.get(who, who) for who in duellists}
    return survivors.union(who for who, into in merges.items() if into in survivors)
