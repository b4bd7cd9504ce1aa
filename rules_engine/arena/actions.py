"""What can be done in a duel. A vehicle is known by its duellist, and its parts by position.

The service has no map, so ranges, arcs and angles are given. Ranges are in inches.
"""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta

from rules_engine.event import Value
from rules_engine.vehicles.vehicle import Face

Index = Annotated[int, Meta(ge=0, le=99)]
Speed = Annotated[int, Meta(ge=0, le=300, multiple_of=5)]
Arc = Literal["front", "back", "side"]


class Person(Value, frozen=True):
    who: str
    crew: Index = 0


class _Action(Value, frozen=True, tag_field="do"):
    """The tags are stored, and never change."""


class Start(_Action, frozen=True, tag="start"):
    """Enter the arena, and make the reflex roll."""

    who: str
    speed: Speed = 0


class NextPhase(_Action, frozen=True, tag="next_phase"):
    """Land this phase's damage, end the turn if it is the fifth, and begin the next."""


class SetConditions(_Action, frozen=True, tag="conditions"):
    surface: str = "dry"
    visibility: str = "clear"
    off_road: bool = False


class ChangeSpeed(_Action, frozen=True, tag="speed"):
    who: str
    to: Speed
    reverse: bool = False
    # If not the arena's own, here and in other actions.
    surface: str = ""


class Maneuver(_Action, frozen=True, tag="maneuver"):
    """`skid` is the quarter-inches of a controlled skid, after a bend or swerve."""

    who: str
    kind: Literal["bend", "drift", "steep drift", "swerve", "bootlegger", "t-stop", "pivot"]
    degrees: Annotated[int, Meta(ge=1, le=90)] = 15
    skid: Annotated[int, Meta(ge=0, le=4)] = 0
    surface: str = ""


class Hazard(_Action, frozen=True, tag="hazard"):
    """`by` dropped it. `feet` is for a landing, and `difficulty` for any `other`."""

    who: str
    kind: Literal[
        "debris", "obstacle", "curb", "mines", "spikes", "flaming oil", "paint", "landing", "other"
    ]
    by: str = ""
    adjacent: bool = False
    feet: Annotated[int, Meta(ge=0, le=9_999)] = 0
    difficulty: Annotated[int, Meta(ge=0, le=30)] = 1
    surface: str = ""


class Fire(_Action, frozen=True, tag="fire"):
    """Fire linked `mounts`, or the `hand` weapon. A dropped weapon needs no target.

    `aim` is at the `face` itself, or else at a tire or crew member, which `part` counts.
    `firer_arc` is the target's arc that the firer is in, and `target_arc` is the reverse. By
    default they follow from the face and the weapon. `bystanders` are in the burst or sweep.
    """

    who: str
    mounts: tuple[Index, ...] = ()
    hand: Index | None = None
    crew: Index = 0
    target: str = ""
    face: Face = Face.FRONT
    aim: Literal["face", "tire", "turret", "rider", "pedestrian", "ground", "building"] = "face"
    part: Index = 0
    range: Decimal = Decimal(1)
    firer_arc: Arc | None = None
    target_arc: Arc | None = None
    closing: bool = False
    smoke: Decimal = Decimal(0)
    circumstances: tuple[str, ...] = ()
    modifier: Annotated[int, Meta(ge=-30, le=30)] = 0
    surface: str = ""
    bystanders: tuple[Person, ...] = ()


class Automatic(_Action, frozen=True, tag="automatic"):
    """Put a weapon on automatic, or take it off. That is the crew member's firing action."""

    who: str
    mount: Index
    on: bool = True
    crew: Index = 0


class Reload(_Action, frozen=True, tag="reload"):
    who: str
    hand: Index = 0
    crew: Index = 0


class Blast(_Action, frozen=True, tag="blast"):
    """A grenade goes off, or a vehicle's explosion reaches others: each vehicle on one face."""

    by: str = ""
    kind: Literal["grenade", "explosion"] = "grenade"
    vehicles: dict[str, Face] = {}  # noqa: RUF012 (msgspec copies it)
    people: tuple[Person, ...] = ()


class Collide(_Action, frozen=True, tag="collide"):
    """`who` strikes `other`. `side` and `other_side` matter where a side is struck."""

    who: str
    other: str
    kind: Literal["head-on", "rear-end", "t-bone", "sideswipe"]
    side: Literal["left", "right"] = "left"
    other_side: Literal["left", "right"] = "right"
    opposite: bool = False


class HitObject(_Action, frozen=True, tag="object"):
    """Head-on, unless a `side` swipes it. Its `weight` slows a vehicle that breaks through."""

    who: str
    dp: Annotated[int, Meta(ge=1, le=9_999)] = 80
    side: Literal["left", "right"] | None = None
    weight: Annotated[int, Meta(ge=1, le=999_999)] = 2_000


class RunDown(_Action, frozen=True, tag="run_down"):
    """With no `person`, a pedestrian who belongs to no vehicle."""

    who: str
    person: Person | None = None


class BailOut(_Action, frozen=True, tag="bail_out"):
    who: str
    crew: Index = 0


class TakeWheel(_Action, frozen=True, tag="take_wheel"):
    who: str
    crew: Index = 1


class Board(_Action, frozen=True, tag="board"):
    """The referee states the outcome."""

    who: str
    target: str
    note: str
    crew: Index = 0


class Leave(_Action, frozen=True, tag="leave"):
    """Drive out of the arena, or surrender, to someone or to nobody."""

    who: str
    surrender: bool = False
    to: str = ""


class State(_Action, frozen=True, tag="state"):
    """Set figures by hand. Whatever that kills is credited to `by`."""

    who: str
    figures: dict[str, int]
    note: str = ""
    by: str = ""


Action = (
    Start
    | NextPhase
    | SetConditions
    | ChangeSpeed
    | Maneuver
    | Hazard
    | Fire
    | Automatic
    | Reload
    | Blast
    | Collide
    | HitObject
    | RunDown
    | BailOut
    | TakeWheel
    | Board
    | Leave
    | State
)
