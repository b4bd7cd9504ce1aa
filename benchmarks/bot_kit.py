"""The bot's rulesets and vehicles. A vehicle need not be a legal design."""

from random import Random
from typing import Any

from rules_engine.duel.variants.ruleset import Ruleset, options, shipped
from rules_engine.vehicles import by_figures
from rules_engine.vehicles.vehicle import (
    HALVES,
    Carried,
    Crew,
    Face,
    Item,
    Mount,
    Scores,
    Section,
    Tire,
    Vehicle,
    VehicleKind,
)
from rules_engine.vehicles.weapons import weapons

_FOUR = ("front left", "front right", "back left", "back right")
_CORNERS = {
    VehicleKind.CAR: (_FOUR, _FOUR, (*_FOUR, *_FOUR[2:])),
    VehicleKind.CYCLE: (("front", "back"),),
    VehicleKind.TRIKE: (("front", *_FOUR[2:]),),
}
_OPTIONS = (
    "metal",
    "fireproof",
    "reflective",
    "ram_plate",
    "roll_cage",
    "off_road_suspension",
    "spoiler",
    "airdam",
)


def ruleset(seed: int, random: Random) -> Ruleset:
    """Each preset in turn, and then as many random mixes."""
    presets = [*shipped().values()]
    if (turn := seed % (2 * len(presets))) < len(presets):
        return presets[turn]
    mix: dict[str, Any] = {field: random.choice([*one.choices]) for field, one in options().items()}
    # The gamebook has only one option of its own.
    mix["dice"] = random.choice(("classic", "classic", "advanced", "advanced", mix["dice"]))
    return Ruleset("Mixed", **mix)


def vehicle(random: Random, rules: Ruleset) -> Vehicle:
    if rules.dice == "gamebook":
        return _gamebook_car(random)
    return _small(random) if random.randrange(4) else _rig(random)


def _gamebook_car(random: Random) -> Vehicle:
    spare = random.choices(range(5), k=by_figures.GAMEBOOK_POINTS - 5)
    guns = [
        Item("Gun", random.randint(1, 4), to_hit=random.randint(5, 9), dice=random.randint(1, 2))
        for _ in range(random.randint(1, 2))
    ]
    kit = Item("Tires", 3, defense=2), Item("Computer", bonus=random.randint(0, 2))
    return by_figures.gamebook_car(
        by_figures.GamebookCar(
            "Bot",
            defense=random.randint(6, 14),
            hit_points=random.randint(10, 40),
            scores=Scores(*(1 + spare.count(n) for n in range(5))),
            items=(*guns, *kit),
            body_armor=random.random() < 0.5,
        )
    )


def _rig(random: Random) -> Vehicle:
    kind: Any = random.choice(("tractor", "tractor", "bus", "rv"))
    towing, metal = kind == "tractor" and random.random() < 0.8, random.random() < 0.2
    sections: list[Section] = [""] if kind == "tractor" else []
    if towing or kind != "tractor":
        sections += HALVES
    armor = {
        section: {face: random.randint(0, 6 if metal else 30) for face in faces}
        for section, faces in by_figures.FACES_OF.items()
        if section in sections
    }
    aimed = [key for key, one in weapons().mounted.items() if not one.weapon.drops]
    guns = tuple(
        by_figures.RigWeapon(
            random.choice(aimed), random.choice([*armor[at], Face.TOP]), at, random.randint(0, 1)
        )
        for at in random.choices(sections, k=random.randint(1, 3))
    )
    trailer = by_figures.RigTrailer(
        random.randint(5_000, 50_000), 5, random.random() < 0.3, 4, random.randint(0, 1)
    )
    given = by_figures.Rig(
        "Bot",
        kind,
        random.randint(9_000, 30_000),
        100,
        random.randint(5, 20),
        9,
        tires=random.choice((4, 6, 10)),
        armor=armor.get("", {}),
        fore=armor.get("fore", {}),
        aft=armor.get("aft", {}),
        weapons=guns,
        fifth_wheel=4 if kind == "tractor" else 0,
        trailer=trailer if towing else None,
        gunners=random.randint(0, 1),
        limpets=random.randint(0, 3),
        metal=metal,
        fireproof=random.random() < 0.2,
        ram_plate=random.random() < 0.2,
    )
    return by_figures.rig(given, random.choice((None, {"Gunner": 1}, {"Trucker": 2, "Laser": 3})))


def _small(random: Random) -> Vehicle:
    kind = random.choice((VehicleKind.CAR, VehicleKind.CAR, VehicleKind.CYCLE, VehicleKind.TRIKE))
    faces = [Face.FRONT, Face.BACK] if kind is VehicleKind.CYCLE else [*Face]
    listed = [one.weapon for one in weapons().mounted.values()]
    guns = [random.choice([weapon for weapon in listed if not weapon.drops])]
    guns += random.choices(listed, k=random.randint(0, 3))
    extras: dict[str, Any] = {extra: random.random() < 0.2 for extra in _OPTIONS}
    tire = random.choice((4, 6, 9, 12)), random.choice((0, 0, 5)), random.random() < 0.2
    return Vehicle(
        name="Bot",
        weight=random.randint(2_000, 9_000)
        if kind is VehicleKind.CAR
        else random.randint(600, 3_000),
        acceleration=random.choice((5, 10, 15)),
        top_speed=5 * random.randint(16, 30),
        hc=random.randint(0, 4),
        plant_dp=random.randint(3, 12),
        armor={face: random.randint(0, 6 if extras["metal"] else 30) for face in faces},
        tires=tuple(Tire(corner, *tire) for corner in random.choice(_CORNERS[kind])),
        crew=tuple(_crew(random, role) for role in ("driver", "gunner")[: random.randint(1, 2)]),
        mounts=tuple(Mount(gun, random.choice(faces), random.randint(0, 1)) for gun in guns),
        kind=kind,
        side_modifier=0 if kind is VehicleKind.CAR else -2,
        end_modifier=-1 if kind is VehicleKind.CAR else -3,
        extinguisher=random.choice((0, 0, 3, 4)),
        interior=tuple(random.sample(("plant", "crew", "cargo"), 3)),
        **extras,
    )


def _crew(random: Random, role: str) -> Crew:
    driving, gunner, handgunner = random.choices((None, 0, 0, 1, 2, 3), k=3)
    carried = random.sample([*weapons().hand.values()], random.randint(0, 2))
    return Crew(
        role,
        driving,
        gunner,
        handgunner,
        computer=random.randint(0, 2),
        body_armor=random.choice((0, 3, 6)),
        carried=tuple(Carried(one.weapon, random.randint(0, 1)) for one in carried),
    )
