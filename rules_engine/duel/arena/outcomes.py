"""What comes of an action, as its event stores it."""

from rules_engine.core.event import Value
from rules_engine.vehicles.vehicle import Face, Section
from rules_engine.vehicles.weapons import Weapon

# A duellist, and their "mobility", "firepower", "life", "exit" or, by being removed, "place".
Loss = tuple[str, str]


class Change(Value, frozen=True):
    """A figure moves `by` so much, or is set `to` a value. `cause` is a hit's entry."""

    who: str
    figure: str
    by: int = 0
    to: int | None = None
    cause: int = 0


class Hit(Value, frozen=True):
    """Damage that will land at the end of the phase.

    `entry` is that of the play that it made. A blast makes none, and gives the action's own.
    """

    entry: int
    by: str
    target: str
    weapon: Weapon
    damage: int
    face: Face = Face.FRONT
    aim: str = "face"
    part: int = 0
    faces: tuple[int, ...] = ()
    method: str = ""
    section: Section = ""


class Note(Value, frozen=True):
    """What happened to a vehicle, in words that hold no name. A `secret` is of its insides.

    A `flag` is a word or two that ask for the referee's attention.
    """

    who: str
    text: str
    secret: bool = False
    cause: int = 0
    flag: str = ""
