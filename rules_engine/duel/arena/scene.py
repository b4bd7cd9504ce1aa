"""One action being resolved, on a copy of the arena. It rolls dice and records changes."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, ClassVar, NamedTuple, TypeVar

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.arena.actions import Action, Fire, Special
from rules_engine.duel.arena.car_state import BodyArmorState, CrewState
from rules_engine.duel.arena.cars import Car, Thing
from rules_engine.duel.arena.outcomes import Change, Hit, Loss, Note
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.arena.stored_figures import Piece
from rules_engine.duel.dice import Ask, Dice, Roll, Source
from rules_engine.duel.play import FIREPOWER, KILL, MOBILITY, Play
from rules_engine.duel.staging import NumberAsked, StagingHooks
from rules_engine.duel.tables import dice_in_words
from rules_engine.duel.variants.systems import Check
from rules_engine.vehicles.fighting import driving_skill
from rules_engine.vehicles.weapons import Weapon

T = TypeVar("T")

# What is lost, to the play with a killer and the play without.
_LOSSES = {
    ("mobility",): (MOBILITY, "mobility_lost"),
    ("firepower",): (FIREPOWER, "firepower_lost"),
    ("mobility", "firepower"): (KILL, "wrecked"),
}


_DRIVERS_BODY = (CrewState.dp.name(0), BodyArmorState.dp.name(0))


class Scene:
    """`entry` is the action's own. Its plays will take the entries after it.

    `scored` are the losses that the duel's plays already hold, however they were entered.
    """

    def __init__(
        self,
        arena: Arena,
        scenario: "ArenaHooks",
        dice: Dice,
        entry: int,
        scored: Container[Loss] = (),
    ) -> None:
        self.arena = arena.copy()
        self.rules = arena.rules
        self.scenario = scenario
        self.dice = dice
        self.entry = entry
        self._scored = scored
        # Those of `scored` that a rule has asked about.
        self.found_scored: list[Loss] = []
        # Only a vehicle whose figures have moved can have lost anything.
        self._touched: set[str] = set()
        self.changes: list[Change] = []
        self.hits: list[Hit] = []
        self.plays: list[Play] = []
        self.notes: list[Note] = []
        self.culprit, self._method, self._cause = "", "", 0
        for piece in self.arena.pieces():
            piece.recorder = self._record

    def fielded(self, who: str, field: str = "who") -> Car:
        if who not in self.arena.cars:
            raise Refused("That duellist has no vehicle in this duel.", field)
        return self.arena.cars[who]

    def waiting(self, who: str) -> Car:
        if (car := self.fielded(who)).started:
            raise Refused("That vehicle has already entered the arena.", "who")
        return car

    def car(self, who: str, field: str = "who") -> Car:
        if not (car := self.fielded(who, field)).in_arena:
            raise Refused(
                f"That vehicle {'has left' if car.has_left else 'is not in'} the arena.", field
            )
        return car

    def note(self, car: Piece, text: str, secret: bool = False, flag: str = "") -> None:
        self.notes.append(Note(car.who, text, secret, self._cause, flag))

    def thing(self, id: str, field: str = "thing") -> Thing:
        if id not in self.arena.things:
            raise Refused("This arena has no such thing.", field)
        return self.arena.things[id]

    def duellist_of(self, who: str) -> str:
        """An extra's doings are its rider's, or nobody's."""
        car = self.arena.cars.get(who)
        return self.arena.seated(car.rider_seat) if car and car.extra else who

    def seat(self, car: Car, extra: Car) -> None:
        """Put a duellist at an extra's wheel. From then on, its driver's wounds are theirs."""
        if former := self.arena.cars.get(self.duellist_of(extra.who)):
            former.riding_seat = 0
        extra.rider_seat = 0
        lent = car.vehicle.crew[0].skills.get(driving_skill(extra.vehicle.kind), 0)
        extra.crew(0).dp = car.crew(0).dp
        extra.crew(0).body_armor.dp = car.crew(0).body_armor.dp
        extra.skill_lent = lent
        extra.crew(0).afoot = False
        extra.rider_seat = car.seat
        car.riding_seat = extra.seat

    def play(
        self,
        kind: str,
        duellist: str,
        target: str = "",
        method: str = "",
        thing: str = "",
        amount: int = 1,
    ) -> int:
        """Returns its entry. What is nobody's doing makes no play, and gives the action's entry."""
        duellist, target = self.duellist_of(duellist), self.duellist_of(target)
        if not duellist:
            return self.entry
        if target == duellist:
            target = ""
        when = self.arena.turn, self.arena.phase
        self.plays.append(Play(kind, duellist, target, Decimal(amount), *when, method, thing=thing))
        return self.entry + len(self.plays)

    def check(self, car: Piece, kind: str, why: str, dice: int = 1, **target: Any) -> bool:
        """Give `needed` or `at_most`."""
        return self.dice.roll(Ask(car.who, kind, why, dice, cause=self._cause, **target)).passed

    def attempt(self, car: Piece, kind: str, why: str, check: Check) -> Roll:
        """A check that the dice system has set. A critical failure is flagged."""
        roll = self.dice.roll(check.ask(car.who, kind, why, self._cause))
        if roll.thrown and self.rules.dice.is_fumble(check, roll.thrown):
            self.note(car, "The effect is the referee's.", flag="Critical failure")
        return roll

    def throw(
        self, car: Piece, kind: str, why: str, dice: int, plus: int = 0, each: bool = False
    ) -> tuple[int, tuple[int, ...]]:
        """The total, and `each` die if wanted. A stated total has nothing added to it."""
        if not dice:
            return plus, ()
        why = f"{why}: {dice_in_words(dice, plus)}"
        answer = self.dice.roll(Ask(car.who, kind, why, dice, each=each, cause=self._cause)).answer
        total = answer.total if answer.source is Source.STATED else answer.total + plus
        return total, answer.faces if each else ()

    def amount(self, car: Piece, kind: str, why: str, dice: int, plus: int = 0) -> int:
        """Damage or a distance, which is never below 0."""
        return max(0, self.throw(car, kind, why, dice, plus)[0])

    def pick(self, car: Piece, why: str, options: dict[str, T] | Sequence[tuple[str, T]]) -> T:
        listed = list(options.items() if isinstance(options, dict) else options)
        if len(listed) == 1:
            return listed[0][1]
        labels = tuple(label for label, _ in listed)
        ask = Ask(car.who, "location", why, sides=len(listed), options=labels, cause=self._cause)
        return listed[self.dice.roll(ask).answer.total - 1][1]

    def seat_of_culprit(self) -> int:
        return self.arena.cars[self.culprit].seat if self.culprit else 0

    @contextmanager
    def blaming(self, culprit: str, method: str = "", cause: int = 0) -> Iterator[None]:
        """Whatever is killed within the block is credited to the culprit, if there is one."""
        before = self.culprit, self._method, self._cause
        self.credit()
        self.culprit, self._method, self._cause = culprit, method, cause or self._cause
        yield
        self.credit()
        self.culprit, self._method, self._cause = before

    def credit(self) -> None:
        """Make a play of each loss that has none yet. Each is made once, even if it is mended."""
        touched, self._touched = self._touched, set()
        for car in (car for car in self.arena.present() if car.who in touched and not car.extra):
            immobile, disarmed = car.immobile, car.disarmed
            lost = []
            if immobile and not car.mobility_credited:
                lost.append("mobility")
            if disarmed and not car.firepower_credited:
                lost.append("firepower")
            if new := tuple(half for half in lost if not self.scored(car.who, half)):
                self._loss(car, *_LOSSES[new])
            if immobile:
                car.mobility_credited = True
            if disarmed:
                car.firepower_credited = True
            for n in range(len(car.vehicle.crew)):
                if not (car.crew(n).dp or car.crew(n).death_credited):
                    self._death(car, n)

    def scored(self, who: str, what: str) -> bool:
        """An answer of yes is kept with the action, so that it can be decided again."""
        loss = (who, what)
        if loss not in self._scored:
            return False
        if loss not in self.found_scored:
            self.found_scored.append(loss)
        return True

    def _death(self, car: Car, crew: int) -> None:
        if crew:
            self._loss(car, "pedestrian_kill" if car.crew(crew).afoot else "crew_kill", "")
        elif not self.scored(car.who, "life"):
            self._loss(car, "driver_kill", "died")
        car.crew(crew).death_credited = True

    def _loss(self, car: Car, kill: str, mishap: str) -> None:
        """Whoever has left the arena scores no more."""
        if self.scored(car.who, "exit"):
            return
        killer = self.duellist_of(self.culprit)
        killer = "" if killer == car.who else killer
        if killer and not (self.arena.cars[killer].has_exited or self.scored(killer, "exit")):
            self.play(kill, killer, car.who, self._method)
        elif mishap:
            self.play(mishap, car.who)

    def _record(self, change: Change) -> None:
        self._change(replace(change, cause=self._cause))

    def _change(self, change: Change) -> None:
        self.arena.change(change)
        self._touched.add(change.who)
        self.changes.append(change)
        if change.figure in _DRIVERS_BODY:
            # The wounds of an extra's driver are those of the duellist who rides it.
            rider = self.duellist_of(change.who)
            if rider and rider != change.who:
                self._change(replace(change, who=rider))


class Move(NamedTuple):
    """A scenario's own action. `says` tells it, of `{who}` and `{thing}`.

    Its `rule` gets the action with every number filled in, and with `who` and `thing` known to be
    a duellist's vehicle and one of the kind `on`, if the move has them.
    """

    label: str
    says: str
    rule: Callable[[Scene, Special], None]
    by_duellist: bool = True
    on: str = ""
    asks: Mapping[str, NumberAsked] = {}


class ArenaHooks(StagingHooks):
    """What a scenario can add to an action. As it stands here, it adds nothing.

    A hook is part of resolving the action, and may roll or refuse.
    """

    moves: ClassVar[Mapping[str, Move]] = {}

    def before(self, scene: Scene, action: Action) -> None: ...

    def after(self, scene: Scene, action: Action) -> None: ...

    def end_phase(self, scene: Scene) -> None:
        """After the phase's damage has landed."""

    def begin_turn(self, scene: Scene) -> None: ...

    def modifiers(self, scene: Scene, action: Fire) -> Iterable[tuple[str, int]]:
        """To the roll to hit, each with its reason."""
        return ()

    def shoot(
        self, scene: Scene, action: Fire, target: Car | None, weapon: Weapon, mount: int | None
    ) -> int:
        """Resolve a shot that names walls or what lies beyond. Returns the hit's entry, or 0."""
        raise Refused("This arena has no buildings.", "through")

    def landed(self, scene: Scene, hit: Hit) -> None:
        """Gunfire has just landed on a vehicle."""

    def harmed(self, scene: Scene, car: Car) -> None:
        """An extra has taken damage of any kind."""

    def resistance(self, thing: Thing) -> int:
        """What it takes to drive through."""
        if not thing.dp:
            raise Refused(f"There is nothing of {thing.name} to hit.", "thing")
        return thing.dp

    def strike(self, scene: Scene, thing: Thing, amount: int, hit: Hit | None) -> None:
        """With no `hit` it was rammed. The scene's culprit did it."""
        if taken := min(amount, thing.dp):
            thing.add(type(thing).dp, -taken)
            left = f"leaving {thing.dp}" if thing.dp else "and is destroyed"
            scene.note(thing, f"It takes {taken}, {left}.")
