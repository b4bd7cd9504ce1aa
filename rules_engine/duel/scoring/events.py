"""The events of a duel that is scored play by play, and the state that they fold into.

An entry is known by its version in the duel's stream.
"""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from rules_engine.core.declaring import Label, as_input
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event, UnknownEvent, Value
from rules_engine.core.figures import plain
from rules_engine.duel.docket.docket import Docket
from rules_engine.duel.docket.effects import ChangePlay, Reopen, Rescore
from rules_engine.duel.docket.filed import FiledRuling
from rules_engine.duel.outlook import Outlook
from rules_engine.duel.play import Play, tick_of
from rules_engine.duel.scale import Removal, Scale
from rules_engine.duel.scoring.placing import Call, Ending, Placing, ending_due, placings
from rules_engine.duel.scoring.running_score import RunningScore
from rules_engine.duel.scoring.scoreboard import Scoreboard, ScoringHooks
from rules_engine.duel.scoring.story import DoubtReason, ScoredPlay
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


class Superseded(NamedTuple):
    """What stood before an undo, a restatement or a reopening, which has this `entry`."""

    entry: int
    scale: Scale
    undone: Play | None = None
    # Unless it was an undo: each duellist's, best first.
    scores: tuple[tuple[str, Fraction], ...] = ()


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
    superseded: tuple[Superseded, ...] = ()
    # After an undo it is behind `plays`, until it is next needed.
    _running: RunningScore | None = None

    def __post_init__(self) -> None:
        # The scale as last given quietly, and at which entry.
        self._stated = (0, self.scale)

    @property
    def scoreboard(self) -> Scoreboard:
        return self._score().scoreboard

    def copy(self, docket: Docket) -> "Scoring":
        running, twin = self._score(), copy(self)
        twin.docket, twin.undone, twin.taps = docket, self.undone.copy(), self.taps.copy()
        twin.recorded, twin.plays = self.recorded.copy(), self.plays.copy()
        twin._running = running.copy()
        return twin

    def new_scoreboard(self, scale: Scale | None = None) -> Scoreboard:
        """With no play on it yet. It has the duel's own scale, unless another is given."""
        scale = scale or self.scale
        return Scoreboard(scale, self.scenario_of(scale.staging))

    def told(self, doubts: Mapping[int, str] | None = None) -> list[ScoredPlay]:
        """Each play that stands, with what it did. `doubts` are further flags, by entry."""
        told = self._score().told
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
        return self._slots(self.recorded, docket or self.docket)

    def latest_slots(self, count: int) -> list[PlaySlot]:
        """The end of the timeline."""
        latest = islice(reversed(self.recorded), count)
        return self._slots([*latest, *self._ruled_on()], self.docket)[-count:]

    def rulings_on(self, entry: int) -> list[int]:
        """Every ruling on one play, in force or not."""
        slots = self._slots(self._ruled_on(), self.docket)
        return next((slot.rulings for slot in slots if slot.entry == entry), [])

    def _ruled_on(self) -> list[int]:
        changed = (one.entry for one in self.docket.all_effects if isinstance(one, ChangePlay))
        return [entry for entry in changed if entry in self.recorded]

    def _slots(self, entries: Iterable[int], docket: Docket) -> list[PlaySlot]:
        recorded = self.recorded
        return timeline({at: (recorded[at].play, recorded[at].flag) for at in entries}, docket)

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
        if scale is None:
            scoreboard = self.scoreboard
        else:
            other = RunningScore(self.new_scoreboard(scale), self.docket)
            scoreboard = self._catch_up(other).scoreboard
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
                self._undo(entry, event.entry)
            case ClockSet():
                self.turn, self.phase = event.turn, event.phase
                self.taps[event.tap] = entry
            case ScaleRestated():
                self._note_standing(entry)
                self.scale, self._stated, self._running = event.scale, (entry, event.scale), None
            case SwitchesSet():
                self.switches = event.switches
            case DuelClosed():
                self.closed = event
                self.called_first = self._leaders() if event.call.is_judgement else frozenset()
            case FiledRuling():
                if event.has_effect(Reopen) or event.has_effect(Rescore):
                    self._note_standing(entry)
                if event.has_effect(Reopen):
                    self.closed = None
                self.apply_rulings()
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
        if self._running and len(self._running.told) == len(self.plays) - 1:
            self._running.add(entry, play, recorded.tap, recorded.flag)

    def _undo(self, entry: int, undone: int) -> None:
        self.recorded.pop(undone, None)
        self.undone.add(undone)
        if was := self.plays.pop(undone, None):
            self.superseded += (Superseded(entry, self.scale, undone=was.play),)
            self._running = self._running.before(undone) if self._running else None

    def _note_standing(self, entry: int) -> None:
        scores = tuple((one.entrant.duellist, one.score) for one in self.placings())
        self.superseded += (Superseded(entry, self.scale, scores=scores),)

    def _leaders(self) -> frozenset[str]:
        barred = self.docket.disqualified()
        places = {
            entrant.duellist: place
            for entrant, place, *_ in self.placings()
            if not (entrant.removed or entrant.duellist in barred)
        }
        return frozenset(who for who, place in places.items() if place == min(places.values()))

    def apply_rulings(self) -> None:
        self.plays, self._running = {}, None
        for slot in self.timeline():
            if not slot.void:
                source = self.recorded.get(slot.entry) or PlayRecorded(slot.play)
                self.plays[slot.entry] = replace(source, play=slot.play, flag=slot.flag)
        ruled = self.docket.effects(Rescore)
        scales = [self._stated, *((self.docket.entries[r.number], r.scale) for r in ruled)]
        self.scale = max(scales, key=lambda stated: stated[0])[1]

    def _score(self) -> RunningScore:
        if self._running is None:
            self._running = RunningScore(self.new_scoreboard(), self.docket)
        if len(self._running.told) < len(self.plays):
            self._catch_up(self._running)
        return self._running

    def _catch_up(self, running: RunningScore) -> RunningScore:
        latest = islice(reversed(self.plays.items()), len(self.plays) - len(running.told))
        for entry, recorded in reversed(list(latest)):
            running.add(entry, recorded.play, recorded.tap, recorded.flag)
        return running
