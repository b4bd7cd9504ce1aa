"""What can change about a vehicle in a duel, and the name that events store for each attribute.

Stored names never change. A seat stands for another vehicle, and is 0 for none. A scenario
declares what it adds in its own module.
"""

from collections.abc import Iterator
from itertools import product
from typing import ClassVar, NamedTuple

from rules_engine.duel.arena.stored_figures import Choice, Count, Flag, Piece, Record, Slot
from rules_engine.duel.tables import Mishap, tables
from rules_engine.vehicles.vehicle import SECTIONS, Face, Section, Vehicle

UNHURT, CONSCIOUS = 3, 2


class Way(NamedTuple):
    """A kind of maneuver, to one side."""

    kind: str
    direction: str


_MANEUVERS = ("bend", "drift", "steep drift", "swerve", "bootlegger", "t-stop", "pivot")
_WAYS = (None, *map(Way._make, product(_MANEUVERS, ("left", "right"))))
# From the mildest to the worst.
CRASH_RESULTS: tuple[Mishap | None, ...] = (None, *tables().crashes)


class PartState(Record):
    """Anything that damage wears down. `dp` is what it has left."""

    dp: Count

    def __bool__(self) -> bool:
        raise TypeError("Ask whether the part has any `dp`.")

    def lose(self, points: int) -> None:
        self.add(type(self).dp, -points)


class NumberedPart(PartState):
    place: tuple[int]

    @property
    def number(self) -> int:
        return self.place[0]


class ArmorState(PartState):
    dp = Count("armor.{}")

    def __init__(self, piece: Piece, section: Section, face: Face) -> None:
        super().__init__(piece, section, face)
        self.section, self.face = section, face


class PlantState(PartState):
    dp = Count("plant")


class FifthWheelState(PartState):
    dp = Count("fifth_wheel")


class LegsState(PartState):
    """A trailer's."""

    dp = Count("legs")
    down = Flag("legs_down")


class HitPointsState(PartState):
    """A gamebook car as a whole."""

    dp = Count("hit_points")


class ItemState(NumberedPart):
    """A gamebook car's item. Its `dp` are the boxes that are not marked."""

    dp = Count("item.{}")


class TireState(NumberedPart):
    dp = Count("tire.{}")


class WheelguardState(NumberedPart):
    dp = Count("guard.{}")


class BodyArmorState(NumberedPart):
    dp = Count("body_armor.{}")


class WeaponState(Record):
    fired_this_turn = Flag("turn.fired.{}")
    # The last target, and for how many turns running it has been fired on.
    target_seat = Count("aimed.{}")
    sustained_turns = Count("sustained.{}")


class MountState(NumberedPart, WeaponState):
    dp = Count("mount.{}")
    ammo = Count("ammo.{}")
    automatic = Flag("automatic.{}")


class HandWeaponState(WeaponState):
    ammo = Count("hand.{}")
    spare_clips = Count("clips.{}")


class CrewState(NumberedPart):
    dp = Count("crew.{}")
    afoot = Flag("afoot.{}")
    acted_this_turn = Flag("turn.acted.{}")
    death_credited = Flag("dead.{}")

    @property
    def body_armor(self) -> BodyArmorState:
        return BodyArmorState(self.piece, self.number)

    def weapon(self, n: int) -> HandWeaponState:
        return HandWeaponState(self.piece, self.number, n)


class FlameState(Record):
    """The fire modifiers that have the same number of turns left."""

    modifier = Count("flame.{}")


class BulldozingState(Record):
    target_seat = Count("bulldoze.seat")
    speed_loss = Count("bulldoze.loss")
    # Pushed since armor last wore.
    quarter_inches = Count("bulldoze.quarters")
    side = Choice("bulldoze.left", (Face.RIGHT, Face.LEFT))
    section = Choice("bulldoze.section", SECTIONS)


class BlameState(Record):
    """The seat of whoever is credited with what comes of each."""

    PREFIX = "blame."
    last_damage = Count("blame.last")
    crash = Count("blame.crash")
    fire = Count("blame.fire")
    flame = Count("blame.flame")
    push = Count("blame.push")


class ManeuverState(Record):
    """One of this phase's maneuvers, under the rules that allow several."""

    way = Choice("phase.way.{}", _WAYS)
    own_difficulty = Count("phase.own.{}")


class PeriodState(Record):
    PREFIX: ClassVar[str]

    def forget(self) -> None:
        """Clear every figure whose name has the prefix, whichever record declares it."""
        for name in sorted(name for name in self.piece.figures if name.startswith(self.PREFIX)):
            self.piece.store(name, 0)


class PhaseState(PeriodState):
    PREFIX = "phase."
    has_fired = Flag("phase.fired")
    maneuvers_made = Count("phase.maneuvered")
    # Of its maneuvers and hazards together.
    difficulty = Count("phase.difficulty")
    crash_modifier = Count("phase.crash")
    push_difficulty = Count("phase.pushed")
    pushed_at_speed = Count("phase.pushed_at")
    began_bulldozing = Flag("phase.bulldozed")

    def maneuver(self, n: int) -> ManeuverState:
        return ManeuverState(self.piece, n)


class TurnState(PeriodState):
    PREFIX = "turn."
    has_changed_speed = Flag("turn.speed_changed")
    aim_penalty = Count("turn.aim")
    # It joins the vehicle's own `hc_lost` when the turn ends.
    hc_lost = Count("turn.hc_lost")
    has_dragged = Flag("turn.dragged")


class CarState(Piece):
    """A part that the vehicle does not have reads as one with nothing left."""

    started = Flag("started")
    has_left = Flag("left")
    # It left by an exit, and not by surrender.
    has_exited = Flag("exited")

    speed = Count("speed")
    turn_start_speed = Count("began_at")
    moved_last_turn = Flag("moved")
    in_reverse = Flag("reverse")
    handling_status = Count("status")
    hc_lost = Count("hc_lost")
    reflex = Count("reflex")
    # The number of the crew member at the wheel.
    driver = Count("driver")
    levels_lost = Count("level_lost")

    next_crash = Choice("crash", CRASH_RESULTS)
    # A rig's crash is for the referee to state.
    crash_owed = Flag("crash_owed")
    spinning = Flag("spinning")
    rolling = Flag("rolling")
    quarter_rolls = Count("quarters")
    wrecked = Flag("wrecked")
    burning = Flag("burning")
    exploded = Flag("exploded")
    paint_turns = Count("painted")
    unhitched = Flag("unhitched")

    # Whether each loss has had its play.
    mobility_credited = Flag("lost.mobility")
    firepower_credited = Flag("lost.firepower")

    # Of an extra, with the duellist at its wheel and that duellist's skill.
    remote = Flag("remote")
    open_top = Flag("open_top")
    rider_seat = Count("rider")
    skill_lent = Count("skill_lent")
    # The extra that this vehicle's duellist has boarded.
    riding_seat = Count("riding")

    @property
    def phase(self) -> PhaseState:
        return PhaseState(self)

    @property
    def turn(self) -> TurnState:
        return TurnState(self)

    @property
    def blame(self) -> BlameState:
        return BlameState(self)

    @property
    def bulldozing(self) -> BulldozingState:
        return BulldozingState(self)

    @property
    def plant(self) -> PlantState:
        return PlantState(self)

    @property
    def fifth_wheel(self) -> FifthWheelState:
        return FifthWheelState(self)

    @property
    def legs(self) -> LegsState:
        return LegsState(self)

    @property
    def hit_points(self) -> HitPointsState:
        return HitPointsState(self)

    def armor(self, face: Face, section: Section = "") -> ArmorState:
        return ArmorState(self, section, face)

    def tire(self, n: int) -> TireState:
        return TireState(self, n)

    def wheelguard(self, n: int) -> WheelguardState:
        return WheelguardState(self, n)

    def mount(self, n: int) -> MountState:
        return MountState(self, n)

    def crew(self, n: int) -> CrewState:
        return CrewState(self, n)

    def item(self, n: int) -> ItemState:
        return ItemState(self, n)

    def flame(self, turns_left: int) -> FlameState:
        return FlameState(self, turns_left)


def capacities(vehicle: Vehicle) -> Iterator[tuple[Slot, int]]:
    """All that can be damaged or spent, and how much of each a new vehicle has."""
    for (section, face), points in vehicle.faces.items():
        yield ArmorState.dp.at(section, face), points
    yield PlantState.dp.at(), vehicle.plant_dp
    if vehicle.fifth_wheel:
        yield FifthWheelState.dp.at(), vehicle.fifth_wheel
    if vehicle.trailer:
        yield LegsState.dp.at(), vehicle.trailer.legs
    if book := vehicle.gamebook:
        yield HitPointsState.dp.at(), book.hit_points
        for n, item in enumerate(book.items):
            yield ItemState.dp.at(n), item.boxes
    for n, mount in enumerate(vehicle.mounts):
        yield MountState.dp.at(n), mount.weapon.dp
        if mount.weapon.shots is not None:
            yield MountState.ammo.at(n), mount.weapon.shots
    for n, tire in enumerate(vehicle.tires):
        yield TireState.dp.at(n), tire.dp
        yield WheelguardState.dp.at(n), tire.guard
    yield from _crew_capacities(vehicle)


def _crew_capacities(vehicle: Vehicle) -> Iterator[tuple[Slot, int]]:
    for n, crew in enumerate(vehicle.crew):
        yield CrewState.dp.at(n), UNHURT
        yield BodyArmorState.dp.at(n), crew.body_armor
        for k, carried in enumerate(crew.carried):
            yield HandWeaponState.ammo.at(n, k), carried.weapon.shots or 0
            yield HandWeaponState.spare_clips.at(n, k), carried.spare_clips


def whole(vehicle: Vehicle) -> dict[str, int]:
    """The figures of a vehicle that is undamaged and fully loaded."""
    return {slot.name: most for slot, most in capacities(vehicle)}
