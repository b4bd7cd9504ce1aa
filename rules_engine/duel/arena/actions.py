"""The inputs of the basic game's actions, which many rules and scenarios read.

A vehicle is known by its duellist, and its parts by position. The service has no map, so ranges,
arcs and angles are given. Ranges are in inches.
"""

from decimal import Decimal
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_type_hints

from msgspec import Meta

from rules_engine.core.event import Value
from rules_engine.duel.variants.t_bones import Struck
from rules_engine.vehicles.vehicle import Face, Section


class Party(Enum):
    """Marks a field that holds an id. A request may give a slug or a name there instead."""

    VEHICLE = auto()
    THING = auto()


Who = Annotated[str, Party.VEHICLE]
ThingId = Annotated[str, Party.THING]
Index = Annotated[int, Meta(ge=0, le=99)]
Speed = Annotated[int, Meta(ge=0, le=300, multiple_of=5)]
Modifier = Annotated[int, Meta(ge=-30, le=30)]
Arc = Literal["front", "back", "side"]


class Person(Value, frozen=True):
    who: Who
    crew: Index = 0


class Wall(Value, frozen=True):
    """One of a scenario's buildings, at this range."""

    thing: ThingId
    range: Decimal = Decimal(1)


class Action(Value, frozen=True, tag_field="do"):
    """An action's inputs. Its tag and fields are stored, and never change."""


class Start(Action, frozen=True, tag="start"):
    """Enter the arena, and make the reflex roll."""

    who: Who
    speed: Speed = 0


class NextPhase(Action, frozen=True, tag="next_phase"):
    """Land this phase's damage, end the turn if it is the fifth, and begin the next."""


class SetConditions(Action, frozen=True, tag="conditions"):
    surface: str = "dry"
    visibility: str = "clear"
    off_road: bool = False


class ChangeSpeed(Action, frozen=True, tag="speed"):
    who: Who
    to: Speed
    reverse: bool = False
    # If not the arena's own, here and in other actions.
    surface: str = ""


class Maneuver(Action, frozen=True, tag="maneuver"):
    """`skid` is the quarter-inches of a controlled skid, after a bend or swerve."""

    who: Who
    kind: Literal["bend", "drift", "steep drift", "swerve", "bootlegger", "t-stop", "pivot"]
    degrees: Annotated[int, Meta(ge=1, le=90)] = 15
    skid: Annotated[int, Meta(ge=0, le=4)] = 0
    surface: str = ""
    direction: Literal["left", "right"] = "left"


class Hazard(Action, frozen=True, tag="hazard"):
    """`by` dropped it. `feet` is for a landing, and `difficulty` for any `other`.

    The referee states a flame cloud's `damage`, and the `face` that takes it.
    """

    who: Who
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
    by: Who = ""
    adjacent: bool = False
    feet: Annotated[int, Meta(ge=0, le=9_999)] = 0
    difficulty: Annotated[int, Meta(ge=0, le=30)] = 1
    surface: str = ""
    damage: Annotated[int, Meta(ge=0, le=999)] = 0
    face: Face = Face.FRONT


class Fire(Action, frozen=True, tag="fire"):
    """Fire linked `mounts`, or the `hand` weapon. A dropped weapon needs no target.

    `aim` is at the `face` itself, or else at a tire or crew member, which `part` counts.
    `firer_arc` is the target's arc that the firer is in, and `target_arc` is the reverse. By
    default they follow from the face and the weapon. `bystanders` are in the burst or sweep.
    `section` is the half of a trailer, bus or RV that is in sight.
    In a scenario, the aim can be a `thing`, the shot can go `through` walls, and a miss can go on
    to a building `beyond`.
    """

    who: Who
    mounts: tuple[Index, ...] = ()
    hand: Index | None = None
    crew: Index = 0
    target: Who = ""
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
    thing: ThingId = ""
    through: Annotated[tuple[Wall, ...], Meta(max_length=8)] = ()
    beyond: Wall | None = None


class Automatic(Action, frozen=True, tag="automatic"):
    """Put a weapon on automatic, or take it off. That is the crew member's firing action."""

    who: Who
    mount: Index
    on: bool = True
    crew: Index = 0


class Reload(Action, frozen=True, tag="reload"):
    who: Who
    hand: Index = 0
    crew: Index = 0


class Blast(Action, frozen=True, tag="blast"):
    """A grenade goes off, or a vehicle's explosion reaches others: each vehicle on one face."""

    by: Who = ""
    kind: Literal["grenade", "explosion"] = "grenade"
    vehicles: dict[Who, Face] = {}  # noqa: RUF012 (msgspec copies it)
    people: tuple[Person, ...] = ()


class Collide(Action, frozen=True, tag="collide"):
    """`who` strikes `other`. `side` and `other_side` matter where a side is struck.

    In a realistic T-bone, the other is pushed `inches` if `struck` in the centre, and is otherwise
    turned `degrees`. `section` is the half that is struck, of a trailer, bus or RV.
    """

    who: Who
    other: Who
    kind: Literal["head-on", "rear-end", "t-bone", "sideswipe"]
    side: Literal["left", "right"] = "left"
    other_side: Literal["left", "right"] = "right"
    opposite: bool = False
    struck: Struck = "centre"
    inches: Decimal = Decimal(0)
    degrees: Annotated[int, Meta(ge=0, le=180)] = 0
    section: Section = ""


class BreakOff(Action, frozen=True, tag="break_off"):
    """Stop bulldozing."""

    who: Who


class HitObject(Action, frozen=True, tag="object"):
    """Head-on, unless a `side` swipes it. Its `weight` slows a vehicle that breaks through.

    A scenario's `thing` has its own DP and weight.
    """

    who: Who
    dp: Annotated[int, Meta(ge=1, le=9_999)] = 80
    side: Literal["left", "right"] | None = None
    weight: Annotated[int, Meta(ge=1, le=999_999)] = 2_000
    thing: ThingId = ""


class RunDown(Action, frozen=True, tag="run_down"):
    """With no `person`, a pedestrian who belongs to no vehicle."""

    who: Who
    person: Person | None = None


class BailOut(Action, frozen=True, tag="bail_out"):
    who: Who
    crew: Index = 0


class TakeWheel(Action, frozen=True, tag="take_wheel"):
    who: Who
    crew: Index = 1


class Board(Action, frozen=True, tag="board"):
    """The referee states the outcome."""

    who: Who
    target: Who
    note: str
    crew: Index = 0


class Leave(Action, frozen=True, tag="leave"):
    """Drive out of the arena, or surrender, to someone or to nobody."""

    who: Who
    surrender: bool = False
    to: Who = ""


class State(Action, frozen=True, tag="state"):
    """Set figures by hand. Whatever that kills is credited to `by`."""

    who: Who
    figures: dict[str, int]
    note: str = ""
    by: Who = ""


class Attempt(Value, frozen=True):
    """One crew member's try at a skill. A `bonus` stands in for the character's own."""

    who: Who
    skill: str
    crew: Index = 0
    modifier: Modifier = 0
    bonus: Modifier | None = None


class SkillRoll(Action, frozen=True, tag="skill"):
    """An `Attempt`, which is a contest if it is `against` another."""

    who: Who
    skill: str
    crew: Index = 0
    modifier: Modifier = 0
    bonus: Modifier | None = None
    against: Attempt | None = None


class Hitch(Action, frozen=True, tag="hitch"):
    """Couple a tractor's own trailer or drop it, and raise or lower the trailer's legs."""

    who: Who
    coupled: bool
    legs_down: bool


class Attack(Action, frozen=True, tag="attack"):
    """In a gamebook duel, with the weapon that is this `item`.

    Damage `at` the car is general. At an item, which `part` counts, it is special.
    """

    who: Who
    target: Who
    item: Index = 0
    at: Literal["car", "person", "item"] = "car"
    part: Index = 0
    modifier: Modifier = 0


class Repair(Action, frozen=True, tag="repair"):
    """In a gamebook duel, clear one of an item's boxes."""

    who: Who
    item: Index = 0


class Special(Action, frozen=True, tag="special"):
    """One of the scenario's own moves, which says which of these it takes."""

    move: str
    who: Who = ""
    thing: ThingId = ""
    given: dict[str, int] = {}  # noqa: RUF012


def tag_of(action: Action | type[Action]) -> str:
    return str(action.__struct_config__.tag)


def actor_of(action: Action) -> str:
    """It is blank for what no vehicle does, such as ending a phase."""
    return str(getattr(action, "who", ""))


def named_in(action: Action, party: Party | None = None) -> dict[str, str]:
    """The ids that its own fields hold, by field. Some may be blank."""
    marked = party_fields(type(action))
    held = {field: getattr(action, field) for field in marked if party in (None, marked[field])}
    return {field: id for field, id in held.items() if isinstance(id, str)}


@cache
def party_fields(inputs: type) -> dict[str, Party]:
    """Each holds an id, a tuple of ids, or a dict whose keys are ids."""
    hints = get_type_hints(inputs, include_extras=True)
    return {field: party for field, hint in hints.items() if (party := _party_in(hint))}


def _party_in(hint: Any) -> Party | None:
    if isinstance(hint, Party):
        return hint
    return next(filter(None, map(_party_in, get_args(hint))), None)
