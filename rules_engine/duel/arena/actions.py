"""What can be done in a duel. A vehicle is known by its duellist, and its parts by position.

The service has no map, so ranges, arcs and angles are given. Ranges are in inches.
"""

from decimal import Decimal
from typing import Annotated, Any, Literal

from msgspec import Meta

from rules_engine.core.event import Value
from rules_engine.duel.variants.t_bones import Struck
from rules_engine.vehicles.vehicle import Face, Section

Index = Annotated[int, Meta(ge=0, le=99)]
Speed = Annotated[int, Meta(ge=0, le=300, multiple_of=5)]
Modifier = Annotated[int, Meta(ge=-30, le=30)]
Arc = Literal["front", "back", "side"]


class Person(Value, frozen=True):
    who: str
    crew: Index = 0


class Wall(Value, frozen=True):
    """One of a scenario's buildings, at this range."""

    thing: str
    range: Decimal = Decimal(1)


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
    direction: Literal["left", "right"] = "left"


class Hazard(_Action, frozen=True, tag="hazard"):
    """`by` dropped it. `feet` is for a landing, and `difficulty` for any `other`.

    The referee states a flame cloud's `damage`, and the `face` that takes it.
    """

    who: str
    kind: Literal[
        "debris",
        "obstacle",
        "curb",
        "mines",
        "spikes",
        "flaming oil",
        "flame cloud",
        "paint",
        "landing",
        "other",
    ]
    by: str = ""
    adjacent: bool = False
    feet: Annotated[int, Meta(ge=0, le=9_999)] = 0
    difficulty: Annotated[int, Meta(ge=0, le=30)] = 1
    surface: str = ""
    damage: Annotated[int, Meta(ge=0, le=999)] = 0
    face: Face = Face.FRONT


class Fire(_Action, frozen=True, tag="fire"):
    """Fire linked `mounts`, or the `hand` weapon. A dropped weapon needs no target.

    `aim` is at the `face` itself, or else at a tire or crew member, which `part` counts.
    `firer_arc` is the target's arc that the firer is in, and `target_arc` is the reverse. By
    default they follow from the face and the weapon. `bystanders` are in the burst or sweep.
    `section` is the half of a trailer, bus or RV that is in sight.
    In a scenario, the aim can be a `thing`, the shot can go `through` walls, and a miss can go on
    to a building `beyond`.
    """

    who: str
    mounts: tuple[Index, ...] = ()
    hand: Index | None = None
    crew: Index = 0
    target: str = ""
    face: Face = Face.FRONT
    aim: Literal[
        "face",
        "tire",
        "turret",
        "rider",
        "pedestrian",
        "ground",
        "building",
        "fifth wheel",
        "legs",
        "thing",
    ] = "face"
    part: Index = 0
    range: Decimal = Decimal(1)
    firer_arc: Arc | None = None
    target_arc: Arc | None = None
    closing: bool = False
    smoke: Decimal = Decimal(0)
    circumstances: tuple[str, ...] = ()
    modifier: Modifier = 0
    surface: str = ""
    bystanders: tuple[Person, ...] = ()
    section: Section = ""
    thing: str = ""
    through: Annotated[tuple[Wall, ...], Meta(max_length=8)] = ()
    beyond: Wall | None = None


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
    """`who` strikes `other`. `side` and `other_side` matter where a side is struck.

    In a realistic T-bone, the other is pushed `inches` if `struck` in the centre, and is otherwise
    turned `degrees`. `section` is the half that is struck, of a trailer, bus or RV.
    """

    who: str
    other: str
    kind: Literal["head-on", "rear-end", "t-bone", "sideswipe"]
    side: Literal["left", "right"] = "left"
    other_side: Literal["left", "right"] = "right"
    opposite: bool = False
    struck: Struck = "centre"
    inches: Decimal = Decimal(0)
    degrees: Annotated[int, Meta(ge=0, le=180)] = 0
    section: Section = ""


class BreakOff(_Action, frozen=True, tag="break_off"):
    """Stop bulldozing."""

    who: str


class HitObject(_Action, frozen=True, tag="object"):
    """Head-on, unless a `side` swipes it. Its `weight` slows a vehicle that breaks through.

    A scenario's `thing` has its own DP and weight.
    """

    who: str
    dp: Annotated[int, Meta(ge=1, le=9_999)] = 80
    side: Literal["left", "right"] | None = None
    weight: Annotated[int, Meta(ge=1, le=999_999)] = 2_000
    thing: str = ""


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


class Attempt(Value, frozen=True):
    """One crew member's try at a skill. A `bonus` stands in for the character's own."""

    who: str
    skill: str
    crew: Index = 0
    modifier: Modifier = 0
    bonus: Modifier | None = None


class SkillRoll(_Action, frozen=True, tag="skill"):
    """An `Attempt`, which is a contest if it is `against` another."""

    who: str
    skill: str
    crew: Index = 0
    modifier: Modifier = 0
    bonus: Modifier | None = None
    against: Attempt | None = None


class Hitch(_Action, frozen=True, tag="hitch"):
    """Couple a tractor's own trailer or drop it, and raise or lower the trailer's legs."""

    who: str
    coupled: bool
    legs_down: bool


class PlaceLimpet(_Action, frozen=True, tag="limpet"):
    """It goes off after `delay` seconds. With no `target` it is on the scenery.

    It is on the armor at `face`, or else on the `port` of the mount that this counts.
    """

    who: str
    delay: Annotated[int, Meta(ge=0, le=900)]
    crew: Index = 0
    hand: Index = 0
    target: str = ""
    face: Face = Face.FRONT
    section: Section = ""
    port: Index | None = None


class Attack(_Action, frozen=True, tag="attack"):
    """In a gamebook duel, with the weapon that is this `item`.

    Damage `at` the car is general. At an item, which `part` counts, it is special.
    """

    who: str
    target: str
    item: Index = 0
    at: Literal["car", "person", "item"] = "car"
    part: Index = 0
    modifier: Modifier = 0


class Repair(_Action, frozen=True, tag="repair"):
    """In a gamebook duel, clear one of an item's boxes."""

    who: str
    item: Index = 0


class Special(_Action, frozen=True, tag="special"):
    """One of the scenario's own moves, which says which of these it takes."""

    move: str
    who: str = ""
    thing: str = ""
    given: dict[str, int] = {}  # noqa: RUF012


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
    | BreakOff
    | SkillRoll
    | Hitch
    | PlaceLimpet
    | Attack
    | Repair
    | Special
)


def tag_of(action: Any) -> str:
    """Of an action, or of its class."""
    return str(action.__struct_config__.tag)
