"""The cut between two rounds: seeds, places, wild cards, the organizer's word, then alternates."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from rules_engine.championship.draws.qualifying import pass_down
from rules_engine.championship.programmes.cards import Heat, RoundCard
from rules_engine.championship.programmes.proceedings import ListOverruled, TieBroken
from rules_engine.championship.programmes.programme import WildBy
from rules_engine.core.figures import plain
from rules_engine.core.text import ordinal
from rules_engine.duel.results import Result
from rules_engine.duel.sheets import Status

# Best first. Those in one list are level.
Levels = list[list[str]]
# Lower is better.
Merit = tuple[int, Fraction | int]


class Berth(NamedTuple):
    """`way` is seed, place, bye, wild card, organizer or alternate."""

    way: str
    why: str
    heat: str = ""


class Tie(NamedTuple):
    among: tuple[str, ...]
    places: int
    what: str


@dataclass
class Cut:
    provisional: bool
    # In seeding order.
    through: dict[str, Berth] = field(default_factory=dict)
    ties: list[Tie] = field(default_factory=list)
    # The list before the organizer's word and any alternate.
    earned: tuple[str, ...] = ()
    # Each heat's next in line. More than one are level.
    alternates: dict[str, list[str]] = field(default_factory=dict)

    @property
    def settled(self) -> bool:
        return not (self.provisional or self.ties)


@dataclass
class Cutting:
    """`gone` have withdrawn or been disqualified. `ranks` are the table's after this round."""

    card: RoundCard
    provisional: bool
    seeds: Sequence[str] = ()
    gone: Collection[str] = ()
    ranks: Mapping[str, int] = field(default_factory=dict)
    decisions: Sequence[TieBroken] = ()
    overrule: ListOverruled | None = None
    lowest_wins: bool = False

    def cut(self) -> Cut:
        self._cut = cut = Cut(self.provisional)
        cut.through.update(dict.fromkeys(self.seeds, Berth("seed", "Seeded into this round")))
        self._orders = {heat.name: self._finishing(heat) for heat in self.card.heats}
        self._places()
        # Whoever loses a tie for a place may take a wild card, so those wait.
        if not cut.ties:
            for who in self._take(self._others(), self.card.stage.wild_cards, "a wild card"):
                cut.through[who] = Berth("wild card", f"Wild card{self._merits[who][1]}")
        cut.earned = tuple(cut.through)
        self._overrule()
        self._call_alternates()
        return cut

    def _finishing(self, heat: Heat) -> Levels:
        if heat.is_bye and self.card.published:
            return [[who] for who in heat.seats if who not in self.seeds]
        return self._levels({r.duellist: (r.place is None, r.place or 0) for r in self._ran(heat)})

    def _ran(self, heat: Heat) -> list[Result]:
        results = heat.duel.results if heat.duel else []
        ran = (result for result in results if result.status in (Status.FOUGHT, Status.DNF))
        return [result for result in ran if result.duellist not in self.seeds]

    def _places(self) -> None:
        if not (places := self.card.stage.advance):
            return
        orders = [[who for level in one for who in level] for one in self._orders.values()]
        chosen = pass_down(orders, places)
        qualified = {who for heat in chosen for who in heat}
        berths = []
        for heat, picked in zip(self.card.heats, chosen, strict=True):
            # Those who are through from another heat have passed their places here down.
            levels = _without(self._orders[heat.name], qualified.difference(picked))
            taken = self._take(levels, len(picked), f"a place from {heat.name}")
            berths += [(at, who, _place_berth(heat, who, places)) for at, who in enumerate(taken)]
        berths += [(0, who, Berth("bye", "Bye")) for who in self.card.rested]
        # The winners, then the seconds, and so on.
        for _, who, berth in sorted(berths, key=lambda berth: berth[0]):
            self._cut.through.setdefault(who, berth)

    def _overrule(self) -> None:
        if not (word := self.overrule):
            return
        cut = self._cut
        cut.through = {who: berth for who, berth in cut.through.items() if who not in word.dropped}
        for who in word.added:
            cut.through.setdefault(who, Berth("organizer", "Added by the organizer"))
        cut.ties = [tie for tie in cut.ties if not set(tie.among) <= set(word.tied)]

    def _call_alternates(self) -> None:
        cut = self._cut
        vacated = Counter(
            cut.through.pop(who).heat for who in list(cut.through) if who in self.gone
        )
        for heat in vacated if not cut.ties else ():
            own = _without(self._orders.get(heat, []), self._unavailable())
            for who in self._take(own, vacated[heat], f"the alternate's seat from {heat}"):
                cut.through[who] = Berth("alternate", f"Alternate from {heat}", heat)
                vacated[heat] -= 1
        if not cut.ties:
            others = _without(self._others(), self._unavailable())
            for who in self._take(others, vacated.total(), "an alternate's seat"):
                cut.through[who] = Berth("alternate", f"Alternate{self._merits[who][1]}")
        for name, levels in self._orders.items() if self.card.stage.advance else ():
            if waiting := _without(levels, self._unavailable()):
                cut.alternates[name] = waiting[0]

    def _unavailable(self) -> set[str]:
        return {*self._cut.through, *self.gone, *(self.overrule.dropped if self.overrule else ())}

    def _others(self) -> Levels:
        merits = self._merits
        return self._levels({w: merits[w][0] for w in merits if w not in self._cut.through})

    @cached_property
    def _merits(self) -> dict[str, tuple[Merit, str]]:
        """Each one's best claim to a wild card, and its words."""
        if self.card.stage.wild_by is WildBy.TABLE:
            ranks = ((who, rank) for who, rank in self.ranks.items() if who not in self.seeds)
            return {who: ((0, rank), f", {ordinal(rank)} in the table") for who, rank in ranks}
        best: dict[str, tuple[Merit, str]] = {}
        for result in (result for heat in self.card.heats for result in self._ran(heat)):
            claim = _claim(result, self.lowest_wins)
            best[result.duellist] = min(claim, best.get(result.duellist, claim))
        return best

    def _levels(self, merits: Mapping[str, Merit]) -> Levels:
        ranked = sorted(merits, key=merits.__getitem__)
        levels = [list(level) for _, level in groupby(ranked, merits.__getitem__)]
        for decision in self.decisions:
            behind = set(decision.among).difference(decision.ahead)
            for at, level in enumerate(levels):
                if behind and set(decision.among) <= set(level):
                    ahead = [who for who in level if who not in behind]
                    levels[at : at + 1] = [ahead, [who for who in level if who in behind]]
                    break
        return levels

    def _take(self, levels: Levels, places: int, what: str) -> list[str]:
        """Only the organizer, or a withdrawal, splits a level that the cut runs through."""
        taken: list[str] = []
        for level in levels:
            if (left := places - len(taken)) <= 0:
                break
            if len(level) > left and not self._all_go(level):
                present = [who for who in level if who not in self.gone]
                if len(present) > left:
                    self._cut.ties.append(Tie(tuple(present), left, what))
                    break
                level = [*present, *(who for who in level if who in self.gone)][:left]
            taken += level
        return taken

    def _all_go(self, level: Sequence[str]) -> bool:
        return any(len(d.ahead) > d.places and set(level) <= set(d.ahead) for d in self.decisions)


def _without(levels: Levels, out: Collection[str]) -> Levels:
    return [left for level in levels if (left := [who for who in level if who not in out])]


def _claim(result: Result, lowest_wins: bool) -> tuple[Merit, str]:
    """A score that was not kept is not zero: those without one follow, by place."""
    if result.score is not None:
        merit = result.score if lowest_wins else -result.score
        return (0, merit), f", with a score of {plain(result.score)}"
    return ((1, result.place), f", {ordinal(result.place)}") if result.place else ((2, 0), "")


def _place_berth(heat: Heat, who: str, places: int) -> Berth:
    if not heat.duel:
        return Berth("bye", "Bye", heat.name)
    place = next(result.place for result in heat.duel.results if result.duellist == who)
    finish = f"{ordinal(place) if place else 'Unplaced'} in {heat.name}"
    if place and place > places:
        finish += ", passed down"
    return Berth("place", finish, heat.name)
