"""The events of a duel at full depth. Each holds its outcome, so replay applies no rule."""

from rules_engine.core.event import Event, Value
from rules_engine.duel.arena.actions import Action
from rules_engine.duel.dice import Roll
from rules_engine.duel.play import Play
from rules_engine.duel.staging import Feature, Staging
from rules_engine.vehicles.vehicle import Face, Section, Vehicle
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


class Extra(Value, frozen=True):
    """A vehicle that is nobody's. `figures` are those in which it differs from a new one."""

    feature: Feature
    vehicle: Vehicle
    figures: dict[str, int]


class StageSet(Event, frozen=True):
    """What a scenario put in the arena. It comes before the first vehicle."""

    TYPE = "duel.stage_set"
    staging: Staging
    things: tuple[Feature, ...] = ()
    extras: tuple[Extra, ...] = ()


class VehicleFielded(Event, frozen=True):
    TYPE = "duel.vehicle_fielded"
    duellist: str
    vehicle: Vehicle


class ActionPending(Event, frozen=True):
    """An action that awaits more rolls than these. With no action, it has been dropped."""

    TYPE = "duel.action_pending"
    action: Action | None = None
    rolls: tuple[Roll, ...] = ()


class ActionTaken(Event, frozen=True):
    """Its `plays` also follow it in the stream, each as an entry. `clock` is the one it sets.

    The losses in `scored` had a play already, and so get no other.
    """

    TYPE = "duel.action_taken"
    action: Action
    rolls: tuple[Roll, ...] = ()
    changes: tuple[Change, ...] = ()
    hits: tuple[Hit, ...] = ()
    plays: tuple[Play, ...] = ()
    notes: tuple[Note, ...] = ()
    clock: tuple[int, int] | None = None
    scored: tuple[Loss, ...] = ()


class DepthDropped(Event, frozen=True):
    """From here on, the duel is scored by plays alone."""

    TYPE = "duel.depth_dropped"


EVENTS: tuple[type[Event], ...] = (
    VehicleFielded,
    ActionPending,
    ActionTaken,
    DepthDropped,
    StageSet,
)
