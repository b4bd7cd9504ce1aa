"""A round's card: its heats as drawn, each beside the duel that was played for it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import NamedTuple

from rules_engine.championship.programmes.proceedings import Draw, Proceedings
from rules_engine.championship.programmes.programme import PlannedRound
from rules_engine.core.rounds import round_key
from rules_engine.core.text import name_key
from rules_engine.duel.results import Result
from rules_engine.duel.sheets import only_byes


class ChampionshipDuel(NamedTuple):
    id: str
    name: str
    round: str
    played_on: date | None
    results: list[Result]
    is_open: bool = False
    void: bool = False
    # Its identities before any correction, so that a renamed duel is still its heat's.
    former: Sequence[str] = ()

    @property
    def is_bye(self) -> bool:
        return only_byes(result.status for result in self.results)


@dataclass
class Heat:
    name: str
    seats: tuple[str, ...]
    duel: ChampionshipDuel | None = None

    @property
    def is_bye(self) -> bool:
        return len(self.seats) == 1 and not self.duel

    @property
    def finished(self) -> bool:
        return bool(self.duel and not self.duel.is_open)

    @property
    def entrants(self) -> tuple[str, ...]:
        """Once there is a result, it says who was there."""
        results = self.duel.results if self.duel else ()
        return tuple(result.duellist for result in results) or self.seats


@dataclass
class RoundCard:
    """`heats` also has the round's duels that were recorded with no draw."""

    number: int
    stage: PlannedRound
    draw: Draw | None
    heats: list[Heat]
    names_taken: set[str]
    # Those who have a bye on one of the round's sheets.
    rested: list[str]

    @property
    def published(self) -> bool:
        return bool(self.draw and self.draw.published)

    @property
    def begun(self) -> bool:
        return any(heat.duel for heat in self.heats)

    @property
    def played_out(self) -> bool:
        return self.begun and all(heat.finished or heat.is_bye for heat in self.heats)

    def seated(self, *, begun: bool = False) -> list[str]:
        heats = (heat for heat in self.heats if heat.duel or not begun)
        in_heats = [who for heat in heats for who in heat.entrants]
        return list(dict.fromkeys(in_heats + self.rested))

    def byes(self) -> list[str]:
        """A drawn bye counts once the round has a result."""
        counts = self.published and any(heat.finished for heat in self.heats)
        drawn = [heat.seats[0] for heat in self.heats if counts and heat.is_bye]
        return list(dict.fromkeys(drawn + self.rested))

    def heat_for(self, duel_name: str) -> Heat | None:
        """The drawn heat that a new duel of this name would be."""
        waiting = (heat for heat in self.heats if not heat.duel)
        return next((heat for heat in waiting if _is_for(heat.name, name_key(duel_name))), None)

    def duel_name(self, heat: Heat) -> str:
        """A void duel keeps its name, so the heat's replay needs another."""
        return next(name for name in _names(heat.name) if name_key(name) not in self.names_taken)


def lay_out(proceedings: Proceedings, duels: Iterable[ChampionshipDuel]) -> list[RoundCard]:
    stages = proceedings.programme.stages
    by_round: dict[str, list[ChampionshipDuel]] = {}
    for duel in duels if stages else ():
        by_round.setdefault(round_key(duel.round), []).append(duel)
    return [
        _card(number, stage, proceedings.draws.get(stage.key), by_round.get(stage.key, []))
        for number, stage in enumerate(stages, 1)
    ]


def _card(
    number: int, stage: PlannedRound, draw: Draw | None, duels: Sequence[ChampionshipDuel]
) -> RoundCard:
    heats = {name_key(one.name): Heat(one.name, one.seats) for one in (draw.heats if draw else ())}
    spare = [duel for duel in duels if not (duel.void or duel.is_bye)]
    # Present names come first: two duels may have swapped theirs.
    for names in (_own_name, _former_names):
        for duel in list(spare):
            found = (heats.get(key) for name in names(duel) for key in (name, replayed(name)))
            if heat := next((heat for heat in found if heat and not heat.duel), None):
                heat.duel = duel
                spare.remove(duel)
    if stage.final:
        # The first of a final's heats decides the title.
        spare.sort(key=lambda duel: not _is_for(stage.title, name_key(duel.name)))
    listed = [*heats.values(), *(Heat(duel.name, (), duel) for duel in spare)]
    rested = [result.duellist for duel in duels for result in duel.results if result.is_bye]
    return RoundCard(number, stage, draw, listed, {name_key(duel.name) for duel in duels}, rested)


def _own_name(duel: ChampionshipDuel) -> list[str]:
    return [name_key(duel.name)]


def _former_names(duel: ChampionshipDuel) -> list[str]:
    parts = (identity.partition("\n") for identity in duel.former)
    return [name for round, _, name in parts if round == round_key(duel.round)]


def _names(heat: str) -> Iterator[str]:
    yield from (heat, f"{heat} replay")
    yield from (f"{heat} replay {number}" for number in count(2))


def replayed(key: str) -> str:
    """The key of the heat that a duel is, or is a replay of."""
    return re.sub(r" replay(?: \d+)?$", "", key)


def _is_for(heat: str, key: str) -> bool:
    return name_key(heat) in (key, replayed(key))
