"""Who is due in each round, as the results stand, and where the seating disagrees."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rules_engine.championship.played import PlayedChampionship
from rules_engine.championship.programmes.advancement import Cut, Cutting
from rules_engine.championship.programmes.cards import RoundCard
from rules_engine.championship.programmes.proceedings import Proceedings
from rules_engine.championship.programmes.programme import Phase, WildBy
from rules_engine.core.errors import Refused


class SeatingConflict(NamedTuple):
    """`missing` are due in a round but have no seat. `extra` have a seat but are not due."""

    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.missing or self.extra)


@dataclass
class Flow:
    """Worked out as it is asked for, and kept. Make a new one after any event."""

    played: PlayedChampionship
    _cuts: dict[int, Cut | None] = field(default_factory=dict)
    _dues: dict[int, list[str]] = field(default_factory=dict)

    @property
    def proceedings(self) -> Proceedings:
        return self.played.championship.proceedings

    @property
    def cards(self) -> list[RoundCard]:
        return self.played.cards

    def card(self, number: int) -> RoundCard:
        if not 1 <= number <= len(self.cards):
            raise Refused(f"The programme has no round {number}.", "round")
        return self.cards[number - 1]

    def before(self, card: RoundCard) -> RoundCard | None:
        return self.cards[card.number - 2] if card.number > 1 else None

    def after(self, card: RoundCard) -> RoundCard | None:
        return self.cards[card.number] if card.number < len(self.cards) else None

    def complete(self, card: RoundCard) -> bool:
        """With no draw, nothing says how many heats there are, so all who are due must have sat."""
        if not card.played_out:
            return False
        moved_on = any(later.begun for later in self.cards[card.number :])
        return bool(card.draw) or moved_on or set(self.due(card)) <= set(card.seated())

    @property
    def decided(self) -> bool:
        """Closed, or played to the end of its programme."""
        played = bool(self.cards) and all(map(self.complete, self.cards))
        return played or bool(self.played.championship.closed)

    def cut(self, card: RoundCard) -> Cut | None:
        """The cut into this round, if the round before makes one."""
        if card.number not in self._cuts:
            before = self.before(card)
            cuts = before and before.stage.cuts
            self._cuts[card.number] = self._cut(before, card) if before and cuts else None
        return self._cuts[card.number]

    def due(self, card: RoundCard) -> list[str]:
        if card.number not in self._dues:
            self._dues[card.number] = self._due(card)
        return list(self._dues[card.number])

    def _due(self, card: RoundCard) -> list[str]:
        if cut := self.cut(card):
            return list(cut.through)
        if before := self.before(card):
            pool = self.due(before)
        else:
            entries, check_in = self.proceedings.entries, self.proceedings.programme.check_in
            present = (
                w for w in self.proceedings.placed() if entries[w].checked_in or not check_in
            )
            pool = [who for who in present if not entries[who].joins]
        gone = self._gone(card)
        return [who for who in pool if who not in gone]

    def bench(self, card: RoundCard) -> list[str]:
        """After the last heat, a latecomer can still be given one until the event moves on."""
        seated, later = set(card.seated()), self.cards[card.number :]
        over = card.stage.final or self.played.championship.phase is Phase.CLOSED
        moved_on = over or any(one.published or one.begun for one in later)
        waiting = card.draw and not (card.played_out and moved_on)
        return [who for who in self.due(card) if who not in seated] if waiting else []

    def conflict(self, card: RoundCard) -> SeatingConflict:
        """With no cut, a heat that has begun is simply who played."""
        due, seated, cut = self.due(card), card.seated(), self.cut(card)
        if cut is None:
            unplayed = (who for heat in card.heats if not heat.duel for who in heat.seats)
            return SeatingConflict(
                (), () if card.played_out else _other_than(unplayed, due + card.byes())
            )
        if cut.provisional:
            return SeatingConflict()
        whole = card.draw or (card.stage.final and card.played_out)
        return SeatingConflict(_other_than(due, seated) if whole else (), _other_than(seated, due))

    def knocked_out(self, card: RoundCard) -> list[str]:
        """Those who may try again: every heat of theirs is over, and they are not through."""
        after = self.after(card)
        if not (card.stage.re_entry and after and (cut := self.cut(after))):
            return []
        if after.published or after.begun:
            return []
        busy = [who for heat in card.heats if not heat.finished for who in heat.seats]
        tied = [who for tie in cut.ties for who in tie.among]
        return list(_other_than(card.seated(), [*busy, *tied, *cut.through, *self._out]))

    @cached_property
    def _out(self) -> set[str]:
        return self.proceedings.withdrawn().union(self.played.disqualified())

    def _gone(self, card: RoundCard) -> set[str]:
        """Leaving never takes anyone out of a heat that has begun, or a bye that has counted."""
        out = self._out
        return out.difference(card.seated(begun=True), card.byes()) if out else out

    def _cut(self, before: RoundCard, card: RoundCard) -> Cut:
        proceedings, key = self.proceedings, card.stage.key
        seeds = {w: e for w, e in proceedings.entries.items() if e.joins == key and not e.waiting}
        if proceedings.programme.check_in:
            seated = card.seated(begun=True)
            seeds = {who: e for who, e in seeds.items() if e.checked_in or who in seated}
        return Cutting(
            before,
            provisional=not self.complete(before),
            seeds=sorted(seeds, key=lambda who: (seeds[who].seed is None, seeds[who].seed or 0)),
            gone=self._gone(card),
            ranks=self._ranks(before) if before.stage.wild_by is WildBy.TABLE else {},
            decisions=[decision for decision in proceedings.ties if decision.round == key],
            overrule=proceedings.overrules.get(key),
            lowest_wins=self.played.championship.rule.lowest_wins,
        ).cut()

    def _ranks(self, card: RoundCard) -> dict[str, int]:
        """The disqualified keep their ranks here, and are then replaced like any who have gone."""
        running = {*card.seated(), *self.due(card)}
        rows = self.played.table_through(card, with_disqualified=True).duellists
        return {row.who: row.rank for row in rows if row.rank and row.who in running}


def _other_than(these: Iterable[str], those: Iterable[str]) -> tuple[str, ...]:
    out = set(those)
    return tuple(who for who in dict.fromkeys(these) if who not in out)
