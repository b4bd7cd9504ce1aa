"""A scenario: every hook that setting up, scoring and the arena offer, in one class."""

from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.resources import files
from typing import Any, ClassVar

from rules_engine.core.event import Value
from rules_engine.core.toml import read_toml
from rules_engine.duel.arena.actions import Special
from rules_engine.duel.arena.cars import Extra
from rules_engine.duel.arena.scene import ArenaHooks, Move, Scene
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.outlook import Outlook
from rules_engine.duel.scoring.scoreboard import ScoringHooks
from rules_engine.vehicles.design import Design
from rules_engine.vehicles.fighting import fighting
from rules_engine.vehicles.vehicle import Vehicle


class Briefing(Value, frozen=True):
    """`sections` has paragraphs by heading."""

    summary: str
    source: str
    sections: dict[str, list[str]]


class Scenario(ScoringHooks, ArenaHooks):
    """Its own hooks are for fielding vehicles, and for pages. As it stands, it adds nothing."""

    # The plays that cannot be tapped at full depth, since its things would not know of them.
    resolves: ClassVar[tuple[str, ...]] = ()
    # Keys of the stock designs that entrants choose from. With none, they bring their own.
    supplied: ClassVar[tuple[str, ...]] = ()
    # Whether characters are made for the event, and not taken from their careers.
    own_characters: ClassVar[bool] = False
    calculators: ClassVar[Mapping[str, Callable[[Any], Any]]] = {}

    @classmethod
    def briefing(cls) -> Briefing:
        folder = files(import_module(cls.__module__).__package__ or "")
        text = folder.joinpath("briefings.toml").read_text("utf-8")
        return read_toml(text, dict[str, Briefing], "")[cls.key]

    def extras(self, entrants: int) -> list[Extra]:
        """Vehicles that are nobody's."""
        return []

    def outfit(self, design: Design, skills: Mapping[str, int]) -> Vehicle:
        """A design as it fights here."""
        return fighting(design, skills)

    def admit(self, vehicle: Vehicle) -> None:
        """Refuse a vehicle or crew that may not enter."""

    def outlook(self, arena: Arena) -> Outlook:
        return Outlook([], [])


def tap(play: str, label: str, says: str, on: str = "") -> Move:
    """A move that only records a play."""

    def rule(scene: Scene, action: Special) -> None:
        scene.play(play, scene.car(action.who).who, thing=action.thing)

    return Move(label, says, rule, on=on)
