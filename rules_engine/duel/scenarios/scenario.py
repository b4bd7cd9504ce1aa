"""What a scenario can add to the rules. As it stands here, it adds nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from importlib.resources import files
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from rules_engine.core.errors import Refused
from rules_engine.core.event import Value
from rules_engine.core.toml import read_toml
from rules_engine.duel.staging import Feature, Staging
from rules_engine.vehicles.fighting import fighting

if TYPE_CHECKING:
    from rules_engine.duel.arena.actions import Action, Special
    from rules_engine.duel.arena.cars import Car, Thing
    from rules_engine.duel.arena.events import Extra, Hit
    from rules_engine.duel.arena.scene import Scene
    from rules_engine.duel.arena.state import Arena
    from rules_engine.duel.arena.targeting import Shot
    from rules_engine.duel.play import Play
    from rules_engine.duel.scoring.scoreboard import Scoreboard
    from rules_engine.vehicles.design import Design
    from rules_engine.vehicles.vehicle import Vehicle


class NumberAsked(NamedTuple):
    """An option, or what a move asks for. With `names`, each value from `least` up has one."""

    label: str
    least: int = 0
    most: int = 1
    default: int = 0
    names: tuple[str, ...] = ()

    @classmethod
    def switch(cls, label: str) -> NumberAsked:
        return cls(label, names=("No", "Yes"))

    def checked(self, value: int | None, field: str) -> int:
        if value is not None and not self.least <= value <= self.most:
            raise Refused(f"{self.label}: give {self.least} to {self.most}.", field)
        return self.default if value is None else value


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


class Arrow(NamedTuple):
    """A leg of a diagram, in squares east and north."""

    label: str
    start: tuple[float, float]
    end: tuple[float, float]


class ThingReport(NamedTuple):
    """How one thing stands. `alert` asks for the table's attention."""

    name: str
    kind: str
    state: str
    alert: bool = False
    arrows: tuple[Arrow, ...] = ()


class Outlook(NamedTuple):
    """What a console shows: how things stand, and what is due in this phase."""

    reports: list[ThingReport]
    due: list[str]


class Briefing(Value, frozen=True):
    """`sections` has paragraphs by heading."""

    summary: str
    source: str
    sections: dict[str, list[str]]


class Scenario:
    """A hook that takes a `Scene` is part of resolving an action, and may roll or refuse."""

    key: ClassVar[str] = ""
    name: ClassVar[str] = ""
    options: ClassVar[Mapping[str, NumberAsked]] = {}
    moves: ClassVar[Mapping[str, Move]] = {}
    # For a play that can name a thing, that thing's kind.
    plays_on: ClassVar[Mapping[str, str]] = {}
    # The plays that cannot be tapped at full depth, since its things would not know of them.
    resolves: ClassVar[tuple[str, ...]] = ()
    # The kinds that an organizer can describe, each with the figures that it has by default.
    describable: ClassVar[Mapping[str, Feature]] = {}
    # Keys of the stock designs that entrants choose from. With none, they bring their own.
    supplied: ClassVar[tuple[str, ...]] = ()
    # Whether characters are made for the event, and not taken from their careers.
    own_characters: ClassVar[bool] = False
    calculators: ClassVar[Mapping[str, Callable[[Any], Any]]] = {}

    def __init__(self, staging: Staging) -> None:
        self.staging = staging

    @classmethod
    def briefing(cls) -> Briefing:
        folder = files(import_module(cls.__module__).__package__ or "")
        text = folder.joinpath("briefings.toml").read_text("utf-8")
        return read_toml(text, dict[str, Briefing], "")[cls.key]

    def option(self, name: str) -> int:
        return self.staging.options.get(name, self.options[name].default)

    def features(self, entrants: int) -> list[Feature]:
        return list(self.staging.features)

    # At either depth.

    def check(self, scoreboard: Scoreboard, play: Play) -> None:
        """Refuse a play that cannot have happened."""

    def ended(self, scoreboard: Scoreboard) -> bool:
        return bool(scoreboard.winner)

    def track(self, scoreboard: Scoreboard, tick: int) -> Outlook:
        """As far as plays alone can tell. `tick` is 0 if no clock is kept."""
        return Outlook([], [])

    # At full depth.

    def extras(self, entrants: int) -> list[Extra]:
        """Vehicles that are nobody's."""
        return []

    def outfit(self, design: Design, skills: Mapping[str, int]) -> Vehicle:
        """A design as it fights here."""
        return fighting(design, skills)

    def admit(self, vehicle: Vehicle) -> None:
        """Refuse a vehicle or crew that may not enter."""

    def before(self, scene: Scene, action: Action) -> None: ...

    def after(self, scene: Scene, action: Action) -> None: ...

    def end_phase(self, scene: Scene) -> None:
        """After the phase's damage has landed."""

    def begin_turn(self, scene: Scene) -> None: ...

    def modifiers(self, shot: Shot) -> Iterable[tuple[str, int]]:
        return ()

    def shoot(self, shot: Shot) -> int:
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

    def outlook(self, arena: Arena) -> Outlook:
        return Outlook([], [])


def tap(play: str, label: str, says: str, on: str = "") -> Move:
    """A move that only records a play."""

    def rule(scene: Scene, action: Special) -> None:
        scene.play(play, scene.car(action.who).who, thing=action.thing)

    return Move(label, says, rule, on=on)
