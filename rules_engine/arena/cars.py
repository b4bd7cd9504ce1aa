"""A vehicle in the arena, of any kind, as a set of named figures.

| Figure | Holds |
|---|---|
| `armor.FACE`, `plant`, `mount.N`, `tire.N`, `guard.N`, `crew.N`, `body_armor.N` | DP left |
| `ammo.N`, `hand.CREW.N`, `clips.CREW.N` | Shots, and spare clips |
| `speed`, `reverse`, `status`, `reflex`, `hc_lost`, `driver` | Driving |
| `crash`, `spinning`, `rolling`, `quarters`, `wrecked` | The crash to come, and those under way |
| `burning`, `flame.TURNS`, `painted` | Fire, fire modifiers by turns left, and paint |
| `started`, `left`, `exited`, `began_at`, `moved`, `exploded` | How it stands |
| `afoot.N`, `automatic.N` | Crew who got out, and weapons on automatic |
| `lost.HALF`, `dead.N` | The losses that have had their play |
| `blame.WHAT`, `aimed.N`, `sustained.N` | Another car's seat, and turns of sustained fire |
| `phase.*`, `turn.*` | Whatever is forgotten when the phase or the turn ends |

In `aimed.N`, `sustained.N` and `turn.fired.N`, a hand weapon's N is `CREW.N`.
The names are stored in events, so they never change. A figure that is absent is 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules_engine.arena.tables import WORST_STATUS, damage_modifier, tables
from rules_engine.vehicles.vehicle import Kind, Mount, Vehicle
from rules_engine.vehicles.weapons import Weapon

UNHURT, CONSCIOUS = 3, 2


def whole(vehicle: Vehicle) -> dict[str, int]:
    """The figures of a vehicle that is undamaged and fully loaded."""
    figures = {f"armor.{face}": points for face, points in vehicle.armor.items()}
    figures["plant"] = vehicle.plant_dp
    for n, mount in enumerate(vehicle.mounts):
        figures[f"mount.{n}"] = mount.weapon.dp
        if mount.weapon.shots is not None:
            figures[f"ammo.{n}"] = mount.weapon.shots
    for n, tire in enumerate(vehicle.tires):
        figures |= {f"tire.{n}": tire.dp, f"guard.{n}": tire.guard}
    for n, crew in enumerate(vehicle.crew):
        figures |= {f"crew.{n}": UNHURT, f"body_armor.{n}": crew.body_armor}
        for k, carried in enumerate(crew.carried):
            figures[f"hand.{n}.{k}"] = carried.weapon.shots or 0
            figures[f"clips.{n}.{k}"] = carried.spare_clips
    return figures


@dataclass
class Car:
    """`seat` counts from 1, in the order fielded, so that a figure can stand for a car."""

    who: str
    seat: int
    vehicle: Vehicle
    figures: dict[str, int]

    def __getitem__(self, figure: str) -> int:
        return self.figures.get(figure, 0)

    def copy(self) -> "Car":
        return Car(self.who, self.seat, self.vehicle, dict(self.figures))

    @property
    def in_arena(self) -> bool:
        return bool(self["started"] and not self["left"])

    @property
    def is_car(self) -> bool:
        return self.vehicle.kind is Kind.CAR

    @property
    def dm(self) -> Fraction:
        return damage_modifier(self.vehicle.weight)

    def conscious(self, crew: int) -> bool:
        return self[f"crew.{crew}"] >= CONSCIOUS

    def afoot(self, crew: int) -> bool:
        return bool(self[f"afoot.{crew}"])

    @property
    def aboard(self) -> list[int]:
        return [n for n in range(len(self.vehicle.crew)) if not self.afoot(n)]

    @property
    def driven(self) -> bool:
        return self.conscious(self["driver"]) and not self.afoot(self["driver"])

    def wounds(self, crew: int) -> int:
        return -2 * (self[f"crew.{crew}"] == CONSCIOUS)

    @property
    def driving_skill(self) -> int:
        """With the driver out, it goes."""
        skill = self.vehicle.crew[self["driver"]].driving
        return (skill or 0) + self.wounds(self["driver"]) if self.driven else 0

    def hc(self, off_road: bool) -> int:
        vehicle, hc = self.vehicle, self.vehicle.hc - self["hc_lost"]
        if vehicle.crew[self["driver"]].driving is None:
            hc += tables().untrained[vehicle.kind]
        if off_road and not vehicle.off_road_suspension:
            hc += tables().off_road[vehicle.kind]
        return hc + ((vehicle.spoiler or vehicle.airdam) and self["speed"] > 60)

    def best_status(self, off_road: bool) -> int:
        """The reflex roll was the duellist's own, so a stand-in gains nothing by it."""
        own = self.driven and not self["driver"]
        reflex = (self["reflex"] >= 5) + (self["reflex"] >= 6) if own else 0
        return max(WORST_STATUS, self.hc(off_road) + reflex)

    @property
    def tires(self) -> list[int]:
        """Those that remain."""
        return [n for n in range(len(self.vehicle.tires)) if self[f"tire.{n}"]]

    @property
    def corners_lost(self) -> int:
        tires = self.vehicle.tires
        return len({tire.corner for tire in tires} - {tires[n].corner for n in self.tires})

    @property
    def crippled(self) -> bool:
        shod = len(self.tires) == len(self.vehicle.tires)
        return not shod and self.corners_lost >= (2 if self.is_car else 1)

    @property
    def tumbling(self) -> bool:
        return bool(self["spinning"] or self["rolling"])

    def working(self) -> Iterator[Mount]:
        return (mount for n, mount in enumerate(self.vehicle.mounts) if self._works(n))

    def _works(self, n: int) -> bool:
        weapon = self.vehicle.mounts[n].weapon
        fed = self["plant"] if weapon.laser else self[f"ammo.{n}"] or not weapon.shots
        return bool(self[f"mount.{n}"] and fed)

    def automatics_due(self) -> Iterator[tuple[int, Weapon]]:
        """The mounts on automatic that can fire, and have not this turn."""
        for n, mount in enumerate(self.vehicle.mounts):
            idle = self[f"automatic.{n}"] and not self[f"turn.fired.{n}"]
            if idle and self._works(n) and not self["exploded"]:
                yield n, mount.weapon

    @property
    def immobile(self) -> bool:
        return bool(self.crippled or self["wrecked"] or not (self["plant"] and self.driven))

    @property
    def disarmed(self) -> bool:
        """One that never had an aimed weapon has no firepower to lose until it is stopped."""
        if all(mount.weapon.drops for mount in self.vehicle.mounts):
            return self.immobile
        manned = any(map(self.conscious, self.aboard))
        return not manned or all(mount.weapon.drops for mount in self.working())
