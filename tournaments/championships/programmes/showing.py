"""Rounds as a reader may see them. Pages, the diagram and the API all show these."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, NamedTuple

from duellists.models.roster import Duellist
from rules_engine.championship.programmes.advancement import Cut
from rules_engine.championship.programmes.cards import Heat, RoundCard
from rules_engine.championship.programmes.proceedings import Draw
from rules_engine.championship.programmes.programme import PlannedRound, Setting, in_words
from rules_engine.championship.running import drawing
from rules_engine.championship.running.flow import Flow
from rules_engine.core.declaring import BySlug, as_answer
from rules_engine.core.figures import plain
from rules_engine.duel.results import Result
from tournaments.championships.programmes.single_heat import is_single
from tournaments.results.models.championships import Championship
from tournaments.results.models.duels import Duel
from tournaments.results.standings.loading import played_so_far

_MOST_CLASHES = 200


@as_answer("duellist", "gate", "place", "status", "score", "re_entry", "through", "alternate")
@dataclass
class SeatView:
    duellist: Duellist
    gate: int | None
    place: int | None = None
    status: str = ""
    score: str | None = None
    re_entry: bool = False
    through: Annotated[str, "Why this duellist goes on. Empty if not."] = ""
    alternate: bool = False
    tied: bool = False


@as_answer("name", "state", "setting", "duel", "duel_name", "seats")
@dataclass
class HeatView:
    name: str
    state: Annotated[str, "waiting, live, finished or bye."]
    setting: Setting
    own_setting: Setting
    duel: BySlug[Duel] | None
    duel_name: Annotated[str, "Record or start a duel of this name to play it."]
    seats: list[SeatView] = field(default_factory=list)


@as_answer()
class DueView(NamedTuple):
    duellist: Duellist
    why: str


@as_answer()
class TieView(NamedTuple):
    among: list[Duellist]
    places: int
    what: str


@as_answer()
class DecisionView(NamedTuple):
    kind: Annotated[str, "tie or overrule."]
    ahead: list[Duellist]
    behind: list[Duellist]
    reason: str


@as_answer()
class ClashView(NamedTuple):
    heat: str
    kind: Annotated[str, "rematch or club-mates."]
    between: list[Duellist]


@as_answer()
class ConflictView(NamedTuple):
    missing: list[Duellist]
    extra: list[Duellist]


class ShownProgramme:
    """A draft draw is for `insiders` only."""

    def __init__(self, championship: Championship, insider: bool) -> None:
        self.championship, self.insider = championship, insider
        self.flow = Flow(played_so_far(championship.id))
        self.rounds = [RoundView(self, card) for card in self.flow.cards]

    @cached_property
    def duellists(self) -> dict[str, Duellist]:
        seated = (who for c in self.flow.cards for h in c.heats for who in (*h.seats, *h.entrants))
        played = (r.duellist for duel in self.flow.played.duels.values() for r in duel.results)
        proceedings = self.flow.proceedings
        named = (w for d in proceedings.ties for w in d.among)
        moved = (w for d in proceedings.overrules.values() for w in (*d.added, *d.dropped))
        return Duellist.objects.in_bulk({*proceedings.entries, *seated, *played, *named, *moved})

    @cached_property
    def duels(self) -> dict[str, Duel]:
        return {duel.id: duel for duel in self.championship.duels.all()}

    def named(self, ids: Iterable[str]) -> list[Duellist]:
        return [self.duellists[who] for who in ids]


@as_answer(
    "number",
    "title",
    "state",
    "stage",
    "draw",
    "heats",
    "due",
    "ties",
    "decisions",
    "bench",
    "may_re_enter",
    "clashes",
    "conflict",
)
class RoundView:
    number: int
    title: str
    stage: PlannedRound
    draw: Draw | None

    def __init__(self, showing: ShownProgramme, card: RoundCard) -> None:
        self.showing, self.flow, self.card = showing, showing.flow, card
        self.number, self.stage, self.title = card.number, card.stage, card.stage.title
        self.setting = self.flow.proceedings.programme.setting_of(card.stage)
        self.draw = card.draw if card.published or showing.insider else None

    @cached_property
    def single(self) -> bool:
        return is_single(self.flow, self.card) and len(self.card.heats) < 2

    @property
    def words(self) -> str:
        if self.single and not (self.stage.final or self.stage.cuts):
            return "One duel, for everyone who is still in."
        return in_words(self.stage)

    @property
    def state(self) -> Annotated[str, "undrawn, draft, published, running or finished."]:
        if self.card.begun:
            return "finished" if self.flow.complete(self.card) else "running"
        return ("published" if self.draw.published else "draft") if self.draw else "undrawn"

    @property
    def cut(self) -> Cut | None:
        return self.flow.cut(self.card)

    @cached_property
    def heats(self) -> list[HeatView]:
        heats = [heat for heat in self.card.heats if self.draw or heat.duel]
        after = self.flow.after(self.card)
        onward = self.flow.cut(after) if after else None
        views = {heat.name: self._heat(heat, onward) for heat in heats}
        # A second seat in the round is a re-entry. The first is the one recorded first.
        seen: set[str] = set()
        order = {id: n for n, id in enumerate(self.flow.played.duels)}
        for heat in sorted(heats, key=lambda h: order[h.duel.id] if h.duel else len(order)):
            for seat in views[heat.name].seats:
                seat.re_entry = seat.duellist.id in seen
            seen.update(heat.entrants)
        return list(views.values())

    @property
    def due(self) -> list[DueView]:
        berths = self.cut.through if self.cut else {}
        return [
            DueView(self.showing.duellists[who], berths[who].why if berths else "")
            for who in self.flow.due(self.card)
        ]

    @property
    def ties(self) -> list[TieView]:
        ties = self.cut.ties if self.cut else []
        return [TieView(self.showing.named(tie.among), tie.places, tie.what) for tie in ties]

    @property
    def following(self) -> "RoundView | None":
        after = self.flow.after(self.card)
        return next((view for view in self.showing.rounds if view.card is after), None)

    @property
    def decisions(self) -> list[DecisionView]:
        proceedings, key = self.flow.proceedings, self.stage.key
        made = [
            ("tie", one.ahead, [who for who in one.among if who not in one.ahead], one.reason)
            for one in proceedings.ties
            if one.round == key
        ]
        if word := proceedings.overrules.get(key):
            made.append(("overrule", word.added, list(word.dropped), word.reason))
        named = self.showing.named
        return [
            DecisionView(kind, named(ahead), named(behind), reason)
            for kind, ahead, behind, reason in made
        ]

    @property
    def bench(self) -> list[Duellist]:
        return self.showing.named(self.flow.bench(self.card) if self.draw else ())

    @property
    def may_re_enter(self) -> list[Duellist]:
        return self.showing.named(self.flow.knocked_out(self.card))

    @property
    def conflict(self) -> ConflictView | None:
        conflict = self.flow.conflict(self.card)
        if not (conflict and self.heats):
            return None
        return ConflictView(
            self.showing.named(conflict.missing), self.showing.named(conflict.extra)
        )

    @cached_property
    def clashes(self) -> list[ClashView]:
        duellists, heats = self.showing.duellists, self.card.heats
        clubs = {who: duellist.club_id for who, duellist in duellists.items()}
        found = drawing.clashes(self.flow, self.card, clubs) if self.draw else []
        # Rematches matter more, so they are the last to be cut off.
        found.sort(key=lambda clash: clash.kind != "rematch")
        return [
            ClashView(heats[heat].name, kind, self.showing.named((one, other)))
            for heat, one, other, kind in found
            if not heats[heat].duel
        ][:_MOST_CLASHES]

    def _heat(self, heat: Heat, onward: Cut | None) -> HeatView:
        played = ("finished" if heat.finished else "live") if heat.duel else "waiting"
        view = HeatView(
            heat.name,
            "bye" if heat.is_bye else played,
            self.flow.proceedings.programme.setting_of(self.stage, heat.name),
            self.stage.heat_setting(heat.name),
            self.showing.duels[heat.duel.id] if heat.duel else None,
            heat.duel.name if heat.duel else self.card.duel_name(heat),
        )
        results = {result.duellist: result for result in (heat.duel.results if heat.duel else ())}
        for who in heat.entrants:
            gate = heat.seats.index(who) + 1 if who in heat.seats else None
            view.seats.append(seat := SeatView(self.showing.duellists[who], gate))
            if result := results.get(who):
                _fill(seat, result)
            if onward and (heat.finished or heat.is_bye):
                berth = onward.through.get(who)
                seat.through = berth.why if berth and berth.heat in ("", heat.name) else ""
                seat.alternate = who in onward.alternates.get(heat.name, ())
                seat.tied = any(who in tie.among for tie in onward.ties)
        return view


def _fill(seat: SeatView, result: Result) -> None:
    seat.place, seat.status = result.place, result.status.value
    seat.score = None if result.score is None else plain(result.score)
