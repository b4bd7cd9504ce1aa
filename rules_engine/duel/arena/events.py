"""The events of a duel at full depth. Each holds its outcome, so replay applies no rule."""

from rules_engine.core.event import Event
from rules_engine.duel.arena.cars import Extra
from rules_engine.duel.arena.outcomes import Change, Hit, Loss, Note
from rules_engine.duel.arena.registry import AnyAction
from rules_engine.duel.dice import Roll
from rules_engine.duel.play import Play
from rules_engine.duel.staging import Feature, Staging
from rules_engine.vehicles.vehicle import Vehicle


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
    action: AnyAction | None = None
    rolls: tuple[Roll, ...] = ()


class ActionTaken(Event, frozen=True):
    """Its `plays` also follow it in the stream, each as an entry. `clock` is the one it sets.

    The losses in `scored` had a play already, and so get no other.
    """

    TYPE = "duel.action_taken"
    action: AnyAction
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
