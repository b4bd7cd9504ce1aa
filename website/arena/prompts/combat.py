"""Weapons, and what they are aimed at."""

from collections.abc import Iterator
from typing import get_args

from django import forms

from rules_engine.duel.arena import actions, words
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.declaring import RARE
from rules_engine.duel.arena.situation import CombinedChoice, Option, Situation, on_foot
from rules_engine.duel.tables import tables
from rules_engine.vehicles.vehicle import Face, VehicleKind
from website.arena.fields import Pick, Picks, each, inches, menu, number, tick
from website.arena.prompts.base import FACES, Groups, kinds, surface

_ROOF_TURRET = (
    "For a roof turret, measure from its centre. Under 1½″ it reaches only oversized targets. "
    "From there to under 6″ it can fire at a smaller vehicle's top, and within 6″ small vehicles "
    "do not block its fire. Any trailer but a flatbed blocks its own tractor's turret."
)
WALLS = ("wall1", "wall2", "wall3", "wall4")


def _weapons(car: Car) -> Iterator[Option]:
    """Links come first. A spent weapon is listed, so that choosing it gives the rule."""
    mounts = car.vehicle.mounts
    links = sorted({mount.link for mount in mounts} - {0})
    linked = [[n for n, mount in enumerate(mounts) if mount.link == link] for link in links]
    for group in [*(one for one in linked if len(one) > 1), *([n] for n in range(len(mounts)))]:
        label = " + ".join(words.mount_name(car, n) for n in group)
        if len(group) == 1 and mounts[group[0]].weapon.shots:
            label += f" ({car.mount(group[0]).ammo} left)"
        yield "+".join(map(str, group)), label, CombinedChoice(mounts=group)
    for crew, n in _hand_weapons(car):
        label = f"{words.hand_name(car, crew, n)} ({car.crew(crew).weapon(n).ammo} left)"
        yield f"hand:{crew}:{n}", label, CombinedChoice(hand=n, crew=crew)


def _hand_weapons(car: Car) -> list[tuple[int, int]]:
    return [(c, n) for c, crew in enumerate(car.vehicle.crew) for n in range(len(crew.carried))]


def _targets(situation: Situation) -> Iterator[Option]:
    """Whole vehicles first. A part names nothing that cannot be seen from outside."""
    for key, name, car, section in situation.bodies():
        yield key, name, CombinedChoice(target=car.who, section=section)
    for key, name, id in situation.breakable():
        yield key, name, CombinedChoice(aim="thing", thing=id)
    for key, name, car, section in situation.bodies():
        if any((m.facing, m.section) == (Face.TOP, section) for m in car.vehicle.mounts):
            label = f"{name} turret" if car.vehicle.halves else f"{name}'s turret"
            yield (
                f"{key}:turret:0",
                label,
                CombinedChoice(target=car.who, aim="turret", section=section),
            )
    for car in situation.others:
        parts = [("tire", n, words.tire_name(car, n)) for n in car.tires]
        if car.fifth_wheel.dp:
            parts.append(("fifth wheel", 0, "fifth wheel"))
        if car.legs.down:
            parts.append(("legs", 0, "trailer legs"))
        riders = car.aboard if car.vehicle.kind is VehicleKind.CYCLE or car.open_top else []
        parts += [("rider", n, words.crew_name(car, n)) for n in riders]
        parts += [("pedestrian", n, f"{words.crew_name(car, n)}, on foot") for n in on_foot(car)]
        for aim, n, label in parts:
            name = f"{situation.names[car.who]}'s {label}"
            yield f"{car.who}:{aim}:{n}", name, CombinedChoice(target=car.who, aim=aim, part=n)
    yield "ground", "The ground", CombinedChoice(aim="ground")
    yield "building", "A building", CombinedChoice(aim="building")


def _gunner(situation: Situation, label: str = "Done by") -> Pick:
    """Those who have yet to fire come first, and of those the driver last."""
    crew = situation.crew(lambda n: True)
    crew.sort(key=lambda one: (situation.car.crew(one[2]).acted_this_turn, not one[2]))
    alone = len(situation.car.vehicle.crew) == 1
    return Pick(label, crew, widget=forms.HiddenInput if alone else forms.RadioSelect)


def fire(situation: Situation) -> Groups:
    vehicle = situation.car.vehicle
    high = vehicle.oversized and any(mount.facing is Face.TOP for mount in vehicle.mounts)
    arcs = each(get_args(actions.Arc))
    seen = [(why, f"{why} ({value:+})", why) for why, value in tables().circumstances.items()]
    return {
        "": {
            "crew": _gunner(situation, "Fired by"),
            "mounts": Pick(
                "Weapon", _weapons(situation.car), help_text=_ROOF_TURRET if high else ""
            ),
            "target": Pick("Target", _targets(situation), widget=forms.Select),
            "range": inches("Range in inches", initial=1),
            "face": Pick("The target's side that is fired at", FACES),
        },
        **_walls(situation),
        RARE: {
            "firer_arc": menu("Firer is in the target's", arcs, "Arc fired at"),
            "target_arc": menu("Target is in the firer's", arcs, "Weapon's arc"),
            "smoke": inches("Inches of smoke or paint", required=False),
            "modifier": number("Referee's modifier", -30, 30),
            "surface": surface(),
            "closing": tick("They are side by side, and going opposite ways"),
            "circumstances": Picks("Circumstances", seen),
            "bystanders": Picks("Pedestrians in the burst or sweep", situation.pedestrians()),
        },
    }


def _walls(situation: Situation) -> Groups:
    walled = situation.things(
        id for id, one in situation.arena.things.items() if one.feature.breaches
    )

    def wall(name: str, label: str) -> dict[str, forms.Field]:
        return {
            f"{name}.thing": menu(label, walled, "None"),
            f"{name}.range": inches("Its range in inches", required=False),
        }

    through: dict[str, forms.Field] = {}
    for n, name in enumerate(WALLS, 1):
        through |= wall(name, f"Wall {n}")
    beyond = wall("beyond", "A miss goes on to")
    groups = {"Through walls, nearest first": through, "A building beyond the target": beyond}
    return groups if walled else {}


def automatic(situation: Situation) -> Groups:
    car = situation.car
    switches = [
        (
            str(n),
            f"{words.mount_name(car, n)}: turn {'off' if on else 'on'}",
            CombinedChoice(mount=n, on=not on),
        )
        for n, on in enumerate(car.mount(n).automatic for n in range(len(car.vehicle.mounts)))
    ]
    return {"": {"crew": _gunner(situation), "mount": Pick("Weapon", switches)}}


def blast(situation: Situation) -> Groups:
    def caught(extras: bool) -> dict[str, forms.Field]:
        return {
            f"vehicles.{car.who}": menu(
                f"{situation.names[car.who]} is hit on the", FACES, "Not hit"
            )
            for car in situation.others
            if bool(car.extra) == extras
        }

    return {
        "": {
            "kind": Pick("Blast", kinds(actions.Blast)),
            "by": menu("Credit goes to", situation.anyone(), "Nobody"),
            **caught(extras=False),
            "people": Picks("Pedestrians within it", situation.pedestrians()),
        },
        "The scenario's vehicles": caught(extras=True),
    }
