"""The events of a duel that is scored play by play, and the state that they fold into.

An entry is known by its version in the duel's stream.
"""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from rules_engine.core.declaring import Label, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, UnknownEvent, Value
from rules_engine.core.figures import plain
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.docket.effects import AddPoints, Reopen, Rescore
from rules_engine.duel.docket.filed import FiledRuling
from rules_engine.duel.outlook import Outlook
from rules_engine.duel.play import Play, tick_of
from rules_engine.duel.scale import Removal, Scale
from rules_engine.duel.scoring.placing import Call, Ending, Placing, ending_due, placings
from rules_engine.duel.scoring.scoreboard import Scoreboard, ScoringHooks
from rules_engine.duel.scoring.story import DoubtReason, ScoredPlay, tell
from rules_engine.duel.scoring.timeline import PlaySlot, timeline
from rules_engine.duel.sheets import SheetLine, Status
from rules_engine.duel.staging import Staging


@as_input()
class Switches(Value, frozen=True):
    counts_shots: Annotated[bool, Label("Count shots and hits, for THA")] = False
    in_teams: Annotated[
        bool, "Team-mates are placed together.", Label("Team-mates win and lose together")
    ] = False


class ScoringBegan(Event, frozen=True):
    TYPE = "duel.scoring_began"
    scale: Scale
    switches: Switches


class ScaleRestated(Event, frozen=True):
    TYPE = "duel.scale_restated"
    scale: Scale


class SwitchesSet(Event, frozen=True):
    TYPE = "duel.switches_set"
    switches: Switches


class ClockSet(Event, frozen=True):
    TYPE = "duel.clock_set"
    turn: int | None = None
    phase: int | None = None
    tap: str = ""


class PlayRecorded(Event, frozen=True):
    """`tap` and `device` are a console's own random names for the play and for itself."""

    TYPE = "duel.play_recorded"
    play: Play
    tap: str = ""
    device: str = ""
    flag: DoubtReason = DoubtReason.NONE


class PlayUndone(Event, frozen=True):
    TYPE = "duel.play_undone"
    entry: int


class DuelClosed(Event, frozen=True):
    TYPE = "duel.closed"
    ending: Ending
    call: Call


EVENTS: tuple[type[Event], ...] = (
    ScoringBegan,
    ScaleRestated,
    SwitchesSet,
    ClockSet,
    PlayRecorded,
    PlayUndone,
    DuelClosed,
)


@dataclass
class Scoring:
    scale: Scale
    switches: Switches
    # A ruling can change the scale, and with it the scenario.
    scenario_of: Callable[[Staging | None], ScoringHooks]
    docket: Docket = field(default_factory=Docket)
    # Plays in order of arrival, less those undone. `plays` is that with rulings applied.
    recorded: dict[int, PlayRecorded] = field(default_factory=dict)
    plays: dict[int, PlayRecorded] = field(default_factory=dict)
    undone: set[int] = field(default_factory=set)
    taps: dict[str, int] = field(default_factory=dict)
    turn: int | None = None
    phase: int | None = None
    closed: DuelClosed | None = None
    # Those who were first when a referee's call closed it.
    called_first: frozenset[str] = frozenset()
    _scoreboard: Scoreboard | None = None
    _told: list[ScoredPlay] = field(default_factory=list)

    def __post_init__(self) -> None:
        # The scale as last given quietly, and at which entry.
        self._stated = (0, self.scale)

    @property
    def scoreboard(self) -> Scoreboard:
        if self._scoreboard is None:
            self._scoreboard, self._told = self._replay(self.scale)
        return self._scoreboard

    def copy(self, docket: Docket) -> "Scoring":
        scoreboard, twin = self.scoreboard, copy(self)
        twin.docket, twin.undone, twin.taps = docket, self.undone.copy(), self.taps.copy()
        twin.recorded, twin.plays = self.recorded.copy(), self.plays.copy()
        twin._scoreboard, twin._told = scoreboard.copy(), self._told.copy()
        return twin

    def new_scoreboard(self, scale: Scale | None = None) -> Scoreboard:
        """With no play on it yet. It has the duel's own scale, unless another is given."""
        scale = scale or self.scale
        return Scoreboard(scale, self.scenario_of(scale.staging))

    def told(self, doubts: Mapping[int, str] | None = None) -> list[ScoredPlay]:
        """Each play that stands, with what it did. `doubts` are further flags, by entry."""
        told = self._told if self.scoreboard else []
        if not doubts:
            return told
        return [
            one._replace(doubt=doubts[one.entry])
            if one.entry in doubts and self._may_be_doubted(one)
            else one
            for one in told
        ]

    def _may_be_doubted(self, told: ScoredPlay) -> bool:
        """A play has one flag at most, and none that a referee has dealt with."""
        excused = self.plays[told.entry].flag is DoubtReason.EXCUSED
        return not (told.doubt or excused or told.outcome.removal is Removal.REFEREE)

    def timeline(self, docket: Docket | None = None) -> list[PlaySlot]:
        """Every play in its place, the void ones too, under its own rulings or those given."""
        recorded = {at: (one.play, one.flag) for at, one in self.recorded.items()}
        return timeline(recorded, docket or self.docket)

    def require_unmentioned(self, entry: int) -> None:
        """An `enter` can be taken back only while nothing else speaks of its duellist."""
        named = {who for at, r in self.plays.items() if at != entry for who in r.play.parties}
        named.update(who for r in self.docket.rulings.values() for who in r.parties())
        if self.plays[entry].play.duellist in named:
            raise Refused("This duellist is in other plays or a ruling, and so must stay entered.")

    @property
    def ending_due(self) -> Ending | None:
        return ending_due(
            self.scoreboard, (self.turn or 0, self.phase or 0), self.switches.in_teams
        )

    def outlook(self) -> Outlook:
        return self.scoreboard.scenario.track(self.scoreboard, tick_of(self.turn, self.phase))

    def placings(self, scale: Scale | None = None, call: Call | None = None) -> list[Placing]:
        """As they stand, or as they would under another scale or if the duel were called now."""
        scoreboard = self.scoreboard if scale is None else self._replay(scale)[0]
        call = self.closed.call if self.closed else call
        return placings(scoreboard, self.switches.in_teams, call, self.docket.disqualified())

    def sheet(self, call: Call | None = None) -> tuple[SheetLine, ...]:
        """The same result sheet that a club would have typed. Provisional until the close."""
        counted, scored = self.switches.counts_shots, self.keeps_score
        return tuple(
            SheetLine(
                duellist=entrant.duellist,
                place=place,
                status=Status.DQ if entrant.removed else Status.FOUGHT,
                points=Decimal(plain(score)) if scored else None,
                team=entrant.team,
                shots=entrant.shots if counted else None,
                hits=entrant.hits if counted else None,
                kills=entrant.kills,
                combatants_killed=entrant.combatants_killed,
                died=entrant.dead,
            )
            for entrant, place, score, _ in self.placings(call=call)
        )

    @property
    def keeps_score(self) -> bool:
        """On a scale with no values a duel has places alone, and not a score of nothing."""
        awarded = any(entrant.score for entrant in self.scoreboard.entrants.values())
        return bool(self.scale.lines or self.scale.places or awarded)

    def evolve(self, entry: int, event: Event) -> None:
        match event:
            case PlayRecorded():
                self.add(entry, event)
            case PlayUndone():
                self.recorded.pop(event.entry, None)
                self.plays.pop(event.entry, None)
                self.undone.add(event.entry)
                self._scoreboard = None
            case ClockSet():
                self.turn, self.phase = event.turn, event.phase
                self.taps[event.tap] = entry
            case ScaleRestated():
                self.scale, self._stated, self._scoreboard = event.scale, (entry, event.scale), None
            case SwitchesSet():
                self.switches = event.switches
            case DuelClosed():
                self.closed = event
                self.called_first = self._leaders() if event.call.is_judgement else frozenset()
            case FiledRuling():
                if event.has_effect(Reopen):
                    self.closed = None
                self._apply_rulings()
            case _:
                raise UnknownEvent(event.TYPE)

    def add(self, entry: int, recorded: PlayRecorded) -> None:
        play = recorded.play
        self.plays[entry] = self.recorded[entry] = recorded
        if recorded.tap:
            self.taps[recorded.tap] = entry
        # A late play does not turn the clock back.
        turn, now = play.turn, self.turn or 0
        if turn and (turn > now or (turn == now and (play.phase or 0) > (self.phase or 0))):
            self.turn, self.phase = play.turn, play.phase
        if self._scoreboard is not None:
            self._told.append(tell(self._scoreboard, entry, play, recorded.tap, recorded.flag))

    def _leaders(self) -> frozenset[str]:
        barred = self.docket.disqualified()
        places = {
            entrant.duellist: place
            for entrant, place, *_ in self.placings()
            if not (entrant.removed or entrant.duellist in barred)
        }
        return frozenset(who for who, place in places.items() if place == min(places.values()))

    def _apply_rulings(self) -> None:
        self.plays, self._scoreboard = {}, None
        for slot in self.timeline():
            if not slot.void:
                source = self.recorded.get(slot.entry) or PlayRecorded(slot.play)
                self.plays[slot.entry] = replace(source, play=slot.play, flag=slot.flag)
        ruled = self.docket.effects(Rescore)
        scales = [self._stated, *((self.docket.entries[r.number], r.scale) for r in ruled)]
        self.scale = max(scales, key=lambda stated: stated[0])[1]

    def _replay(self, scale: Scale) -> tuple[Scoreboard, list[ScoredPlay]]:
        scoreboard = self.new_scoreboard(scale)
        told = [tell(scoreboard, at, r.play, r.tap, r.flag) for at, r in self.plays.items()]
        if barred := self.docket.disqualified():
            for n, one in enumerate(told):
                if one.is_referred and one.play.duellist in barred:
                    told[n] = one._replace(doubt="")
        for added in self.docket.effects(AddPoints):
            if added.duellist in scoreboard.entrants:
                scoreboard.entrants[added.duellist].score += Fraction(added.points)
        return scoreboard, told
