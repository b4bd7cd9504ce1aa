"""The events of a duel that is scored play by play, and the state that they fold into.

An entry is known by its version in the duel's stream.
"""

from dataclasses import dataclass, field
from decimal import Decimal

from rules_engine.event import Event, UnknownEvent, Value
from rules_engine.figures import plain
from rules_engine.plays.board import Board
from rules_engine.plays.placing import Call, Ending, Placing, ending_due, placings
from rules_engine.plays.play import Play
from rules_engine.plays.story import Flag, Told, tell
from rules_engine.scales.scale import Scale
from rules_engine.sheets import SheetLine


class Switches(Value, frozen=True):
    counts_shots: bool = False
    in_teams: bool = False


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
    flag: Flag = Flag.NONE


class PlayUndone(Event, frozen=True):
    TYPE = "duel.play_undone"
    entry: int


class DuelClosed(Event, frozen=True):
    TYPE = "duel.closed"
    ending: Ending
    call: Call


class DuelReopened(Event, frozen=True):
    TYPE = "duel.reopened"


EVENTS = (
    *(ScoringBegan, ScaleRestated, SwitchesSet, ClockSet),
    *(PlayRecorded, PlayUndone, DuelClosed, DuelReopened),
)


@dataclass
class Scoring:
    scale: Scale
    switches: Switches
    # The effective history: plays in order of arrival, less those undone.
    plays: dict[int, PlayRecorded] = field(default_factory=dict)
    undone: set[int] = field(default_factory=set)
    taps: dict[str, int] = field(default_factory=dict)
    turn: int | None = None
    phase: int | None = None
    closed: DuelClosed | None = None
    _board: Board | None = None
    _told: list[Told] = field(default_factory=list)

    @property
    def board(self) -> Board:
        if self._board is None:
            self._board, self._told = Board(self.scale), []
            for entry, recorded in self.plays.items():
                self._told.append(
                    tell(self._board, entry, recorded.play, recorded.tap, recorded.flag)
                )
        return self._board

    @property
    def told(self) -> list[Told]:
        """Each play that stands, with what it did."""
        return self._told if self.board else []

    def under(self, scale: Scale) -> Board:
        board = Board(scale)
        for entry, recorded in self.plays.items():
            board.apply(entry, recorded.play)
        return board

    @property
    def ending_due(self) -> Ending | None:
        return ending_due(self.board, (self.turn or 0, self.phase or 0), self.switches.in_teams)

    def placings(self, scale: Scale | None = None, call: Call | None = None) -> list[Placing]:
        """As they stand, or as they would under another scale or if the duel were called now."""
        board = self.board if scale is None else self.under(scale)
        return placings(board, self.switches.in_teams, self.closed.call if self.closed else call)

    def sheet(self) -> tuple[SheetLine, ...]:
        """The same result sheet that a club would have typed. Empty until the duel is closed."""
        if not self.closed:
            return ()
        counted, scored = self.switches.counts_shots, self.keeps_score
        return tuple(
            SheetLine(
                duellist=entrant.duellist,
                place=place,
                points=Decimal(plain(score)) if scored else None,
                team=entrant.team,
                shots=entrant.shots if counted else None,
                hits=entrant.hits if counted else None,
                kills=entrant.kills,
                combatants_killed=entrant.combatants_killed,
                died=entrant.dead,
            )
            for entrant, place, score, _ in self.placings()
        )

    @property
    def keeps_score(self) -> bool:
        """On a scale with no values a duel has places alone, and not a score of nothing."""
        awarded = any(entrant.score for entrant in self.board.entrants.values())
        return bool(self.scale.lines or self.scale.places or awarded)

    def evolve(self, entry: int, event: Event) -> None:
        match event:
            case PlayRecorded():
                self._add(entry, event)
            case PlayUndone():
                self.plays.pop(event.entry, None)
                self.undone.add(event.entry)
                self._board = None
            case ClockSet():
                self.turn, self.phase = event.turn, event.phase
                self.taps[event.tap] = entry
            case ScaleRestated():
                self.scale, self._board = event.scale, None
            case SwitchesSet():
                self.switches = event.switches
            case DuelClosed():
                self.closed = event
            case DuelReopened():
                self.closed = None
            case _:
                raise UnknownEvent(event.TYPE)

    def _add(self, entry: int, recorded: PlayRecorded) -> None:
        play = recorded.play
        self.plays[entry] = recorded
        if recorded.tap:
            self.taps[recorded.tap] = entry
        # A late play does not turn the clock back.
        if play.turn and (play.turn, play.phase or 0) > (self.turn or 0, self.phase or 0):
            self.turn, self.phase = play.turn, play.phase
        if self._board is not None:
            self._told.append(tell(self._board, entry, play, recorded.tap, recorded.flag))
