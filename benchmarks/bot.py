"""python -m benchmarks.bot [DUELS]: a seeded bot plays and checks whole duels at full depth.

It needs no database. Half the duels are under the presets, and half under random mixes of options,
with random kit that need not be a legal design. The bot picks actions at random, illegal ones too.
It types one action in five a roll at a time, and undoes one in fifty. It checks that:

- after every action and typed roll, a state folded from the encoded events equals the live one, no
  count is below zero, and speed and handling status are in range;
- a refusal changes nothing, and an undo restores the arena and the sheet;
- the phase can always end, and a pending action has a roll to ask for;
- at the close, a cold replay gives the same result, and the audit finds nothing;
- in one duel in ten, voiding a hit replays, and overturning that restores the duel.

Shots are then grouped by dice system and by the roll that they needed, and held against the exact
odds by Pearson's chi-square. The command fails below p = 0.001. That shows that shots hit as often
as their stated number says. That the number is right is for the tests of each modifier.
"""

import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import erfc, sqrt
from random import Random

import msgspec

from benchmarks.bot_kit import ruleset, vehicle
from benchmarks.bot_moves import Player
from rules_engine.core.errors import Refused
from rules_engine.core.event import Event
from rules_engine.duel import stream
from rules_engine.duel.arena import actions
from rules_engine.duel.arena.car_state import BodyArmorState, BulldozingState, CarState, whole
from rules_engine.duel.arena.events import ActionTaken
from rules_engine.duel.arena.fight import Fight
from rules_engine.duel.deciding import actions as deciding
from rules_engine.duel.deciding import plays
from rules_engine.duel.dice import Answer, Ask, Source
from rules_engine.duel.play import Play
from rules_engine.duel.rulings.deciding import on_duel
from rules_engine.duel.rulings.kinds import KINDS
from rules_engine.duel.rulings.on_plays import PlayVoided
from rules_engine.duel.rulings.on_record import Overturned
from rules_engine.duel.scales.library import shipped
from rules_engine.duel.scenarios.town.buildings import BuildingState
from rules_engine.duel.scoring.events import Scoring, Switches
from rules_engine.duel.scoring.placing import Call
from rules_engine.duel.tables import FASTEST, WORST_STATUS
from rules_engine.vehicles.vehicle import Vehicle

# Past this the referee calls the duel, as one would between cars that are out of ammunition.
LAST_TURN = 30
# Of the whole run. A fair engine and fair dice fail it one time in a thousand.
SIGNIFICANCE = 0.001
# Past these, a number's odds are those of the nearest.
_SPANS = {"classic": (2, 13), "advanced": (2, 17), "gamebook": (2, 13)}
Needed = tuple[str, int]
_TYPES = {event.TYPE: event for event in (*stream.EVENTS, *KINDS.values())}


@dataclass
class Tally:
    """`shots` and `hits` are by the dice system and the roll needed."""

    counts: Counter[str] = field(default_factory=Counter)
    actions: Counter[str] = field(default_factory=Counter)
    moves: Counter[str] = field(default_factory=Counter)
    rulesets: Counter[str] = field(default_factory=Counter)
    shots: Counter[Needed] = field(default_factory=Counter)
    hits: Counter[Needed] = field(default_factory=Counter)

    def fit(self) -> tuple[float, int, float]:
        """Pearson's chi-square of the hits at each roll needed, its degrees of freedom, and p."""
        cells = [(n, self.hits[needed], odds(*needed)) for needed, n in self.shots.items()]
        assert not any(hits for _, hits, p in cells if not p), "A shot that cannot hit did."
        assert all(hits == n for n, hits, p in cells if p == 1), "A shot that cannot miss did."
        # The approximation wants five hits and five misses to be expected.
        terms = [
            (h - n * p) ** 2 / (n * p * (1 - p)) for n, h, p in cells if n * min(p, 1 - p) >= 5
        ]
        total, degrees = float(sum(terms)), len(terms)
        if not degrees:
            return 0, 0, 1
        # Wilson and Hilferty's cube root makes it nearly normal.
        spread = 2 / (9 * degrees)
        z = ((total / degrees) ** (1 / 3) - 1 + spread) / sqrt(spread)
        return total, degrees, erfc(z / sqrt(2)) / 2


def odds(system: str, needed: int) -> Fraction:
    """Counted here, and not by the engine."""
    if system == "advanced":
        throws = map(sum, product(range(1, 7), repeat=3))
        return Fraction(sum(total <= needed and total < 17 for total in throws), 216)
    least = max(needed, 3) if system == "classic" else needed
    return Fraction(sum(a + b >= least for a, b in product(range(1, 7), repeat=2)), 36)


class Match:
    """One duel: the live state, and a second that sees only the encoded events."""

    player = Player

    def __init__(self, seed: int, tally: Tally) -> None:
        self.random, self.tally = Random(seed), tally
        self.ruleset = ruleset(seed, self.random)
        self.scale = shipped()["kills"]
        self.live, self.copy = stream.DuelState(), stream.DuelState()
        self.log: list[tuple[str, bytes]] = []

    def play(self) -> None:
        self._open()
        player = self.player(self.random)
        while not self._over():
            for _ in range(self.random.randint(0, len(self.live.entrants) + 2)):
                if _fight(self.live).arena.present():
                    self.attempt(player.action(_fight(self.live).arena))
            if _fight(self.live).arena.present():
                # Nothing may ever stop a phase from ending.
                self._act(actions.NextPhase())
        self.tally.counts[f"ended by {_played(self.live).ending_due or 'referee'}"] += 1
        self._store(plays.close(_played(self.live), Call(), self.live.fight))
        self._check_the_whole()

    def _open(self) -> None:
        self._store(
            stream.begin(
                club="c",
                championship=None,
                slug="s",
                heading=stream.Heading("Bot"),
                scale=self.scale,
                switches=Switches(),
            )
        )
        self._store(deciding.choose_ruleset(self.live, self.ruleset))
        self.tally.rulesets[self.live.ruleset.name] += 1
        entrants = "abcdef"[: self.random.randint(2, 5)]
        for who in entrants:
            self._store(plays.record(self.live, Play("enter", who)))
        for who in entrants:
            self._field(who)
        self.start()

    def vehicle(self) -> Vehicle:
        return vehicle(self.random, self.live.ruleset)

    def start(self) -> None:
        for who, car in _fight(self.live).arena.cars.items():
            self._act(
                actions.Start(who, min(car.vehicle.top_speed, 5 * self.random.randint(0, 14)))
            )

    def _field(self, who: str) -> None:
        offered = self.vehicle()
        try:
            self._store(deciding.field_vehicle(self.live, who, offered))
        except Refused:
            assert (offered.oversized, self.live.ruleset.entry) == (True, "sanctioned")
            self._field(who)
        else:
            self.tally.counts["gamebook cars"] += bool(offered.gamebook)
            self.tally.counts["oversized vehicles"] += offered.oversized

    def _over(self) -> bool:
        arena = _fight(self.live).arena
        return bool(_played(self.live).ending_due) or arena.turn > LAST_TURN

    def attempt(self, action: actions.Action) -> None:
        try:
            self._act(action)
        except Refused:
            self.tally.counts["refused"] += 1
            assert not _fight(self.live).pending, "It was refused after its first roll."
            assert _fight(self.live).arena == _fight(self.copy).arena, (
                "A refusal changed the arena."
            )

    def _act(self, action: actions.Action) -> None:
        if self.random.random() < 0.02:
            before = _figures(self.live)
            self._resolve(action)
            self._store(deciding.undo(self.live, next(reversed(_fight(self.live).entries))))
            assert _figures(self.live) == before, "An undo left something behind."
            self.tally.counts["undone"] += 1
        self._resolve(action)

    def _resolve(self, action: actions.Action) -> None:
        typing = self.random.random() < 0.2
        self._store(deciding.act(self.live, action, roller=None if typing else self._die))
        while _fight(self.live).pending:
            ask = deciding.owed(self.live)
            assert ask, "An action is pending, but no roll is owed."
            self._store(deciding.answer(self.live, [self._answer(ask)]))
            self.tally.counts["rolls typed"] += 1

    def _die(self, sides: int) -> int:
        return self.random.randint(1, sides)

    def _answer(self, ask: Ask) -> Answer:
        if self.random.random() < 0.05:
            return Answer(
                self._die(ask.sides) if ask.options else self._die(2) - 1, (), Source.STATED
            )
        faces = tuple(self._die(ask.sides) for _ in range(ask.dice))
        return Answer(sum(faces), faces if ask.each else ())

    def _store(self, events: list[Event]) -> None:
        for event in events:
            self.log.append((event.TYPE, msgspec.json.encode(event)))
            stream.evolve(self.live, event)
            stream.evolve(self.copy, _decoded(*self.log[-1]))
            if isinstance(event, ActionTaken):
                self._count(event)
        if self.live.fight:
            assert _state(self.copy) == _state(self.live), "Replay differs from the live state."
            _check_counts(_fight(self.live))

    def _count(self, taken: ActionTaken) -> None:
        self.tally.actions[type(taken.action).__name__] += 1
        self.tally.counts["rolls"] += len(taken.rolls)
        self.tally.counts.update(note.flag for note in taken.notes if note.flag)
        self.tally.counts["bulldozings"] += any(
            change.figure == BulldozingState.target_seat.name() and change.to
            for change in taken.changes
        )
        if isinstance(taken.action, actions.Special):
            self.tally.moves[taken.action.move] += 1
        self.tally.counts["collapses"] += sum("is rubble" in note.text for note in taken.notes)
        self._count_shots(taken)

    def _count_shots(self, taken: ActionTaken) -> None:
        rolls = [roll for roll in taken.rolls if roll.ask.kind == "to hit"]
        # A wall can stop a shot that was on target, and a vehicle that is nobody's makes no play.
        walled = isinstance(taken.action, actions.Fire) and bool(taken.action.through)
        if rolls and (walled or self._is_nobodys(rolls[0].ask.who)):
            return
        # What counts is the play that was made, against the number that the table was told.
        shots = [play for play in taken.plays if play.kind in ("shot", "hit")]
        for roll, shot in zip(rolls, shots, strict=bool(rolls)):
            if roll.answer.source is not Source.STATED:
                least, most = _SPANS[system := self.live.ruleset.dice]
                needed = system, min(most, max(least, int(roll.ask.why.split()[1].rstrip(":"))))
                self.tally.shots[needed] += 1
                self.tally.hits[needed] += shot.kind == "hit"

    def _is_nobodys(self, who: str) -> bool:
        car = _fight(self.live).arena.cars[who]
        return bool(car.extra and not car.rider_seat)

    def _check_the_whole(self) -> None:
        cold = stream.DuelState()
        for stored in self.log:
            stream.evolve(cold, _decoded(*stored))
        assert (_state(cold), cold.lines) == (_state(self.live), self.live.lines)
        assert not (found := _fight(cold).audit() or _fight(cold).doubts), found
        flagged = [told for told in cold.told if told.doubt and not told.is_referred]
        assert not flagged, flagged
        for car in _fight(cold).arena.cars.values():
            most = whole(car.vehicle)
            if car.extra:
                # A duellist brings body armor to an extra's wheel.
                del most[BodyArmorState.dp.name(0)]
            assert all(car.stored(name) <= most[name] for name in most)
        if self.random.random() < 0.1:
            self._void_a_hit(cold)
        self.tally.counts["events"] += len(self.log)
        self.tally.counts["kills"] += sum(line.kills or 0 for line in cold.lines)

    def _void_a_hit(self, duel: stream.DuelState) -> None:
        if not (hits := [told.entry for told in duel.told if told.play.kind == "hit"]):
            return
        entry = self.random.choice(hits)
        stream.evolve(duel, on_duel(duel, PlayVoided(entry, number=1, reason="Out of arc")))
        _check_counts(_fight(duel))
        assert all(doubt.entry > entry for doubt in _fight(duel).doubts)
        stream.evolve(duel, on_duel(duel, Overturned(1, number=2, reason="In arc")))
        assert (_state(duel), _fight(duel).doubts) == (_state(self.live), [])
        self.tally.counts["hits voided and restored"] += 1


def _decoded(name: str, payload: bytes) -> Event:
    return msgspec.json.decode(payload, type=_TYPES[name])


def _fight(duel: stream.DuelState) -> Fight:
    assert duel.fight
    return duel.fight


def _played(duel: stream.DuelState) -> Scoring:
    assert duel.played
    return duel.played


def _state(duel: stream.DuelState) -> object:
    fight, played = _fight(duel), _played(duel)
    return fight.arena, fight.pending, played.scoreboard.entrants, played.turn, played.phase


def _figures(duel: stream.DuelState) -> object:
    return _fight(duel).arena.copy(), _played(duel).sheet()


def _check_counts(fight: Fight) -> None:
    for car in fight.arena.cars.values():
        below = {figure for figure, value in car.figures.items() if value < 0}
        assert below <= {CarState.handling_status.name()}, below
        assert car.handling_status >= WORST_STATUS
        assert car.speed in range(0, FASTEST + 1, 5)
    for thing in fight.arena.things.values():
        assert min(thing.figures.values()) >= 0
        assert thing.dp <= thing.feature.dp
        assert BuildingState(thing).breaches <= thing.feature.breaches


def run(seeds: range) -> Tally:
    tally = Tally()
    for seed in seeds:
        try:
            Match(seed, tally).play()
        except Exception as error:
            error.add_note(f"In the duel with seed {seed}.")
            raise
    return tally


def main() -> None:
    count, started = int(sys.argv[1]) if sys.argv[1:] else 600, time.process_time()
    tally = run(range(count))
    print(f"{count:,} duels in {time.process_time() - started:.0f} s of processor time")
    print(f"{tally.actions.total():,} actions: {dict(tally.actions.most_common())}")
    print(dict(sorted(tally.counts.items())))
    print(dict(tally.rulesets))
    print("| System | Needs | Shots | Hit, % | Exact, % |\n|---|--:|--:|--:|--:|")
    for needed, shots in sorted(tally.shots.items()):
        rates = 100 * tally.hits[needed] / shots, float(100 * odds(*needed))
        print(f"| {needed[0]} | {needed[1]} | {shots:,} | {rates[0]:.1f} | {rates[1]:.1f} |")
    total, degrees, p = tally.fit()
    print(f"Chi-square {total:.1f} on {degrees} degrees of freedom, p = {p:.2f}")
    sys.exit(p < SIGNIFICANCE)


if __name__ == "__main__":
    main()
