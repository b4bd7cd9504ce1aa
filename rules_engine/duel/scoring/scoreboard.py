"""The state of a duel, folded from its plays. The fold never refuses one."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import ClassVar, NamedTuple

from rules_engine.duel.outlook import Outlook
from rules_engine.duel.play import (
    COMMON,
    FIREPOWER,
    KILL,
    LEFT_ON_EXIT,
    MOBILITY,
    Play,
    killer_in,
    kind_of,
    victim_of,
)
from rules_engine.duel.scale import Removal, Scale
from rules_engine.duel.scoring.pricing import Credit, Fact, Pricer
from rules_engine.duel.staging import Feature, StagingHooks


@dataclass
class ScoredEntrant:
    duellist: str
    team: str = ""
    halves: set[str] = field(default_factory=lambda: {MOBILITY, FIREPOWER})
    dead: bool = False
    surrendered: bool = False
    exited: bool = False
    # Each counts the plays up to when it happened.
    out_at: int | None = None
    finished_at: int | None = None
    first_kill_at: int | None = None
    gone_at: int | None = None
    # By a play of their own: from this duel, or from its championship too.
    removed: bool = False
    expelled: bool = False
    score: Fraction = Fraction(0)
    shots: int = 0
    hits: int = 0
    kills: int = 0
    combatants_killed: int = 0
    # Who stopped this vehicle, until someone is credited with killing it.
    immobilised_by: str = ""

    @property
    def running(self) -> bool:
        return self.out_at is None and self.finished_at is None

    def copy(self) -> "ScoredEntrant":
        return replace(self, halves=self.halves.copy())


class PlayOutcome(NamedTuple):
    """What one play did. `tallies` names each duellist's figures that it moved."""

    credits: list[Credit]
    tallies: list[tuple[str, str]]
    completes_kill: bool = False
    removal: Removal = Removal.NONE
    prestige: int = 0
    immobilises: bool = False

    def moves(self, duellist: str, figure: str) -> bool:
        if figure == "score":
            return any(credit.duellist == duellist for credit in self.credits)
        return (duellist, figure) in self.tallies


class ScoringHooks(StagingHooks):
    """What a scenario can add to a duel's plays. As it stands here, it adds nothing."""

    # For a play that can name a thing, that thing's kind.
    plays_on: ClassVar[Mapping[str, str]] = {}

    def check(self, scoreboard: "Scoreboard", play: Play) -> None:
        """Refuse a play that cannot have happened."""

    def ended(self, scoreboard: "Scoreboard") -> bool:
        return bool(scoreboard.winner)

    def track(self, scoreboard: "Scoreboard", tick: int) -> Outlook:
        """As far as plays alone can tell. `tick` is 0 if no clock is kept."""
        return Outlook([], [])


class Scoreboard:
    def __init__(self, scale: Scale, scenario: ScoringHooks) -> None:
        self.scale = scale
        self.plays = scale.plays()
        self.needs_turn = scale.needs_turn
        self.entrants: dict[str, ScoredEntrant] = {}
        self.pricer = Pricer(scale, self._can_gain)
        self.scenario = scenario
        # The scale's own plays, by kind.
        self.made: dict[str, list[Play]] = {}
        self.winners: list[str] = []
        self._turn = self._step = 0

    def copy(self) -> "Scoreboard":
        twin = copy(self)
        twin.entrants = {who: entrant.copy() for who, entrant in self.entrants.items()}
        twin.pricer = self.pricer.copy(twin._can_gain)
        twin.made = {kind: plays.copy() for kind, plays in self.made.items()}
        twin.winners = self.winners.copy()
        return twin

    def _can_gain(self, duellist: str) -> bool:
        return self.scale.scores_when_out or self.entrants[duellist].running

    @property
    def winner(self) -> str:
        """The first to have made a play that wins."""
        return self.winners[0] if self.winners else ""

    def count(self, kind: str, duellist: str = "", thing: str = "") -> int:
        """How often one of the scale's own plays was made: in all, by someone, or on a thing."""
        return sum(
            int(play.amount)
            for play in self.made.get(kind, ())
            if duellist in ("", play.duellist) and thing in ("", play.thing)
        )

    def things(self) -> list[Feature]:
        return self.scenario.features(len(self.entrants))

    def apply(self, play: Play) -> PlayOutcome:
        self._step += 1
        if play.turn is not None:
            self._turn = play.turn
        for duellist in play.parties:
            if duellist not in self.entrants:
                self.entrants[duellist] = ScoredEntrant(duellist, play.team)
        outcome = PlayOutcome([], [])
        if play.kind == "award":
            share = Fraction(play.amount) / len(_scorers(play))
            outcome.credits.extend(Credit(duellist, share) for duellist in _scorers(play))
        else:
            facts = self._facts(play)
            # Priced first: a play is worth what it was worth to those who were still in.
            outcome.credits.extend(self.pricer.price(play, facts, self._turn))
            outcome = self._record(play, self._decide(play, outcome))
        for duellist, points in outcome.credits:
            self.entrants[duellist].score += points
        return outcome

    def halves_taken(self, play: Play) -> list[str]:
        wanted = kind_of(play).halves
        return [half for half in wanted if half in self.entrants[victim_of(play)].halves]

    def _facts(self, play: Play) -> list[Fact]:
        kind, scorers, victim = kind_of(play), _scorers(play), victim_of(play)
        if play.kind == "surrender" and self.pricer.has_line("surrender"):
            return [Fact("surrender", scorers, victim)]
        if kind.kills_driver and self.entrants[victim].dead:
            return []
        if play.kind == "died":
            return [Fact("died", (victim,), victim), Fact("driver_kill", (), victim)]
        if play.kind == "exit":
            left = sorted(self.entrants[play.duellist].halves)
            return [Fact(name, scorers) for name in ("exit", *map(LEFT_ON_EXIT.__getitem__, left))]
        if not kind.halves:
            return [Fact(play.kind, scorers, victim)]
        taken = self.halves_taken(play)
        facts = [Fact(half, scorers, victim) for half in taken]
        if taken and len(taken) == len(self.entrants[victim].halves):
            facts.append(Fact(KILL, scorers, victim))
        if taken and kind.is_mishap:
            facts.append(Fact(play.kind, (victim,), victim))
        return facts

    def _decide(self, play: Play, outcome: PlayOutcome) -> PlayOutcome:
        """What a line does besides giving points."""
        actor = self.entrants[play.duellist]
        if play.kind not in COMMON:
            self.made.setdefault(play.kind, []).append(play)
        if play.kind not in self.pricer.deciding:
            return outcome
        for line in self.pricer.lines_for(play, self._turn):
            if line.wins and not actor.removed:
                self.winners.append(actor.duellist)
            if (line.removes or line.prestige) and not play.pardoned:
                prestige = outcome.prestige + line.prestige * int(play.amount)
                outcome = outcome._replace(
                    removal=line.removes or outcome.removal, prestige=prestige
                )
                actor.expelled |= line.removes is Removal.CHAMPIONSHIP
                actor.removed |= actor.expelled or line.removes is Removal.DUEL
        return outcome

    def _record(self, play: Play, outcome: PlayOutcome) -> PlayOutcome:
        actor = self.entrants[play.duellist]
        kind, victim = kind_of(play), self.entrants.get(victim_of(play), actor)
        if not (kind.kills_driver and victim.dead):
            for tally in kind.tallies:
                _add(outcome, actor, tally, int(play.amount))
        if "shots" in kind.tallies:
            return outcome
        if kind.kills_driver and not victim.dead:
            victim.dead = True
            outcome.tallies.append((victim.duellist, "died"))
        if kind.halves and (taken := self.halves_taken(play)):
            victim.halves.difference_update(taken)
            outcome = outcome._replace(
                completes_kill=not victim.halves, immobilises=MOBILITY in taken
            )
            if killers := _scorers(play):
                # Points can be split, but a kill is whole: it goes to the first named.
                self._credit(self.entrants[killers[0]], victim, outcome)
        actor.surrendered |= play.kind == "surrender"
        actor.exited |= play.kind == "exit"
        if not (actor.dead or actor.finished_at) and self.pricer.finishes(play.kind):
            actor.finished_at = self._step
        self._note_leaving(actor, victim)
        return outcome

    def _credit(self, killer: ScoredEntrant, victim: ScoredEntrant, outcome: PlayOutcome) -> None:
        if outcome.completes_kill:
            _add(outcome, killer, "kills", 1)
            killer.first_kill_at = killer.first_kill_at or self._step
            victim.immobilised_by = ""
        elif outcome.immobilises and killer is not victim:
            victim.immobilised_by = killer.duellist

    def _note_leaving(self, *entrants: ScoredEntrant) -> None:
        for entrant in entrants:
            if entrant.running and self._is_out(entrant):
                entrant.out_at = self._step
            if entrant.dead or entrant.exited:
                entrant.gone_at = entrant.gone_at or self._step

    def _is_out(self, entrant: ScoredEntrant) -> bool:
        stranded = self.scale.out_when_immobile and MOBILITY not in entrant.halves
        gone = entrant.dead or entrant.exited or entrant.removed
        return gone or stranded or not entrant.halves


def _scorers(play: Play) -> tuple[str, ...]:
    """A mishap has none, unless it names someone as its target, as a surrender can."""
    first = killer_in(play)
    return (first, *play.shared_with) if first else ()


def _add(outcome: PlayOutcome, entrant: ScoredEntrant, tally: str, count: int) -> None:
    setattr(entrant, tally, getattr(entrant, tally) + count)
    outcome.tallies.append((entrant.duellist, tally))
