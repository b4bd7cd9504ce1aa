"""What the console asks for each action. A field is named as the action's own is."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, get_args, get_type_hints

from django import forms

from duellists.web.forms import text_field
from rules_engine.arena import actions
from rules_engine.arena.cars import Car
from rules_engine.arena.state import Arena
from rules_engine.arena.stating import statable
from rules_engine.arena.tables import tables
from rules_engine.vehicles.vehicle import Face, Kind
from tournaments.arena import words
from tournaments.arena.fields import Option, Pick, Picks, Spread, each, inches, menu, number, tick

# By the heading that they are folded under. Those under none are always shown.
Groups = dict[str, dict[str, forms.Field]]

RARE = "More"
_FACES = [(face.value, words.face_name(face), face) for face in Face]
_SIDES = each(("left", "right"))


@dataclass
class Spot:
    """The arena, and the vehicle that acts if one does."""

    arena: Arena
    names: Mapping[str, str]
    who: str = ""

    @property
    def car(self) -> Car:
        return self.arena.cars[self.who]

    @property
    def others(self) -> list[Car]:
        """Those that have been killed come last."""
        others = (car for car in self.arena.present() if car.who != self.who)
        return sorted(others, key=lambda car: car["lost.mobility"] and car["lost.firepower"])

    def rivals(self) -> list[Option]:
        return [(car.who, self.names[car.who], car.who) for car in self.others]

    def anyone(self) -> list[Option]:
        return [(who, self.names[who], who) for who in self.arena.cars]

    def crew(self, able: Callable[[int], bool]) -> list[Option]:
        crew = filter(able, range(len(self.car.vehicle.crew)))
        return [(str(n), words.crew_name(self.car, n), n) for n in crew if self.car.conscious(n)]

    def aboard(self) -> list[Option]:
        return self.crew(lambda n: not self.car.afoot(n))

    def walkers(self) -> list[Option]:
        return [
            (
                f"{car.who}:{n}",
                f"{self.names[car.who]}'s {words.crew_name(car, n)}",
                actions.Person(car.who, n),
            )
            for car in self.arena.present()
            for n in range(len(car.vehicle.crew))
            if car.afoot(n)
        ]


class Prompt(NamedTuple):
    """It is `offered` where it could mean anything. The rules still have the last word."""

    label: str
    ask: Callable[[Spot], Groups]
    offered: Callable[[Spot], object] = lambda spot: True


def _kinds(action: type) -> list[Option]:
    return each(get_args(get_type_hints(action)["kind"]))


def _surface() -> Pick:
    return menu("Surface here", each(tables().surfaces), "The arena's")


def _start(spot: Spot) -> Groups:
    speeds = each(range(0, spot.car.vehicle.top_speed + 1, 5), "{} mph")
    return {"": {"speed": Pick("Entering at", speeds)}}


def _conditions(spot: Spot) -> Groups:
    now = spot.arena.conditions
    return {
        "": {
            "surface": Pick("Surface", each(tables().surfaces), now.surface),
            "visibility": Pick("Visibility", each(tables().visibility), now.visibility),
            "off_road": tick("Off-road", now.off_road),
        }
    }


def _speed(spot: Spot) -> Groups:
    car, now = spot.car, spot.car["speed"]
    most = min(now + car.vehicle.acceleration, car.vehicle.top_speed)
    shed = {now - int(mph) for mph in tables().braking if int(mph) <= now}
    speeds = sorted({*shed, *range(now + 5, most + 1, 5)})
    to = Pick(f"From {now} mph to", each(speeds), max(speeds, default=0), widget=forms.RadioSelect)
    groups: Groups = {"": {"to": to}, RARE: {"surface": _surface()}}
    if car.vehicle.kind is not Kind.CYCLE:
        # Once it has stopped, the way that it last went must not be chosen out of sight.
        groups[RARE if now else ""]["reverse"] = tick("In reverse", bool(car["reverse"]))
    return groups


def _maneuver(spot: Spot) -> Groups:
    skids = [(str(n), words.distance(Fraction(n, 4)), n) for n in range(1, 5)]
    return {
        "": {
            "kind": Pick("Maneuver", _kinds(actions.Maneuver)),
            "degrees": Pick("A bend or swerve of up to", each(range(15, 91, 15), "{}°")),
        },
        RARE: {"skid": menu("Controlled skid", skids, "None"), "surface": _surface()},
    }


def _hazard(spot: Spot) -> Groups:
    return {
        "": {
            "kind": Pick("Hazard", _kinds(actions.Hazard), widget=forms.RadioSelect),
            "by": menu("Dropped by", spot.anyone(), "Nobody"),
        },
        RARE: {
            "feet": number("A landing: feet flown", 0, 9_999),
            "difficulty": number("Other: its difficulty", 0, 30, initial=1),
            "surface": _surface(),
            "adjacent": tick("Only next to the mines or spikes"),
        },
    }


def _weapons(car: Car) -> Iterator[Option]:
    """Links come first. A spent weapon is listed, so that choosing it gives the rule."""
    mounts = car.vehicle.mounts
    links = sorted({mount.link for mount in mounts} - {0})
    linked = [[n for n, mount in enumerate(mounts) if mount.link == link] for link in links]
    for group in [*(one for one in linked if len(one) > 1), *([n] for n in range(len(mounts)))]:
        label = " + ".join(words.mount_name(car, n) for n in group)
        if len(group) == 1 and mounts[group[0]].weapon.shots:
            label += f" ({car[f'ammo.{group[0]}']} left)"
        yield "+".join(map(str, group)), label, Spread(mounts=group)
    for crew, n in _hand_weapons(car):
        label = f"{words.hand_name(car, crew, n)} ({car[f'hand.{crew}.{n}']} left)"
        yield f"hand:{crew}:{n}", label, Spread(hand=n, crew=crew)


def _hand_weapons(car: Car) -> list[tuple[int, int]]:
    return [(c, n) for c, crew in enumerate(car.vehicle.crew) for n in range(len(crew.carried))]


def _targets(spot: Spot) -> Iterator[Option]:
    """Whole vehicles first. A part names nothing that cannot be seen from outside."""
    for who, name, _ in spot.rivals():
        yield who, name, Spread(target=who)
    for car in spot.others:
        parts = [("tire", n, words.tire_name(car, n)) for n in car.tires]
        parts += [("turret", 0, "turret")] * any(m.facing is Face.TOP for m in car.vehicle.mounts)
        riders = car.aboard if car.vehicle.kind is Kind.CYCLE else []
        parts += [("rider", n, words.crew_name(car, n)) for n in riders]
        afoot = [n for n in range(len(car.vehicle.crew)) if car.afoot(n)]
        parts += [("pedestrian", n, f"{words.crew_name(car, n)}, on foot") for n in afoot]
        for aim, n, label in parts:
            name = f"{spot.names[car.who]}'s {label}"
            yield f"{car.who}:{aim}:{n}", name, Spread(target=car.who, aim=aim, part=n)
    yield "ground", "The ground", Spread(aim="ground")
    yield "building", "A building", Spread(aim="building")


def _gunner(spot: Spot, label: str = "Done by") -> Pick:
    """Those who have yet to fire come first, and of those the driver last."""
    crew = spot.crew(lambda n: True)
    crew.sort(key=lambda one: (spot.car[f"turn.acted.{one[2]}"], not one[2]))
    alone = len(spot.car.vehicle.crew) == 1
    return Pick(label, crew, widget=forms.HiddenInput if alone else forms.RadioSelect)


def _fire(spot: Spot) -> Groups:
    arcs = each(get_args(actions.Arc))
    seen = [(why, f"{why} ({value:+})", why) for why, value in tables().circumstances.items()]
    return {
        "": {
            "crew": _gunner(spot, "Fired by"),
            "mounts": Pick("Weapon", _weapons(spot.car)),
            "target": Pick("Target", _targets(spot), widget=forms.Select),
            "range": inches("Range in inches", initial=1),
            "face": Pick("The target's side that is fired at", _FACES),
        },
        RARE: {
            "firer_arc": menu("Firer is in the target's", arcs, "Arc fired at"),
            "target_arc": menu("Target is in the firer's", arcs, "Weapon's arc"),
            "smoke": inches("Inches of smoke or paint", required=False),
            "modifier": number("Referee's modifier", -30, 30),
            "surface": _surface(),
            "closing": tick("They are side by side, and going opposite ways"),
            "circumstances": Picks("Circumstances", seen),
            "bystanders": Picks("Pedestrians in the burst or sweep", spot.walkers()),
        },
    }


def _automatic(spot: Spot) -> Groups:
    car = spot.car
    switches = [
        (
            str(n),
            f"{words.mount_name(car, n)}: turn {'off' if on else 'on'}",
            Spread(mount=n, on=not on),
        )
        for n, on in enumerate(car[f"automatic.{n}"] for n in range(len(car.vehicle.mounts)))
    ]
    return {"": {"crew": _gunner(spot), "mount": Pick("Weapon", switches)}}


def _clips(spot: Spot) -> list[Option]:
    return [
        (f"{crew}:{n}", words.hand_name(spot.car, crew, n), Spread(crew=crew, hand=n))
        for crew, n in _hand_weapons(spot.car)
        if spot.car[f"clips.{crew}.{n}"]
    ]


def _blast(spot: Spot) -> Groups:
    caught = {
        f"vehicles.{who}": menu(f"{name} is hit on the", _FACES, "Not hit")
        for who, name, _ in spot.rivals()
    }
    return {
        "": {
            "kind": Pick("Blast", _kinds(actions.Blast)),
            "by": menu("Credit goes to", spot.anyone(), "Nobody"),
            **caught,
            "people": Picks("Pedestrians within it", spot.walkers()),
        }
    }


def _collide(spot: Spot) -> Groups:
    return {
        "": {
            "other": Pick("It strikes", spot.rivals()),
            "kind": Pick("Collision", _kinds(actions.Collide)),
            "other_side": Pick("In a T-bone or sideswipe, the side struck", _SIDES, "right"),
        },
        "A sideswipe": {
            "side": Pick("The striker's own side", _SIDES),
            "opposite": tick("They are going opposite ways"),
        },
    }


def _object(spot: Spot) -> Groups:
    ways = [("", "Head-on", None), *each(("left", "right"), "With its {} side")]
    return {
        "": {"side": Pick("It hits", ways), "dp": number("The object's DP", 1, 9_999, initial=80)},
        RARE: {"weight": number("The object's weight, in lb", 1, 999_999, initial=2_000)},
    }


def _run_down(spot: Spot) -> Groups:
    return {"": {"person": Pick("Who is hit", [*spot.walkers(), ("none", "A bystander", None)])}}


def _board(spot: Spot) -> Groups:
    told = "Anyone can read this. Set any damage by hand."
    return {
        "": {
            "crew": Pick("Who boards", spot.crew(spot.car.afoot)),
            "target": Pick("Whose vehicle", spot.rivals()),
            "note": text_field("The outcome", required=True, help_text=told),
        }
    }


def _leave(spot: Spot) -> Groups:
    ways: list[Option] = [("exit", "Drives out", Spread())]
    ways += [("surrender", "Surrenders", Spread(surrender=True))]
    ways += [
        (who, f"Surrenders to {name}", Spread(surrender=True, to=who))
        for who, name, _ in spot.rivals()
    ]
    return {"": {"to": Pick("How", ways)}}


_SHELVES = {
    "Armor and tires": ("armor", "tire", "guard"),
    "Weapons and plant": ("plant", "mount", "ammo", "automatic", "hand", "clips"),
    "Crew": ("crew", "body_armor", "afoot", "driver"),
    "Turn and credit": ("turn", "phase", "lost", "dead"),
}


def _by_hand(spot: Spot) -> Groups:
    """Each is blank until it is typed in, so that a form left open cannot put old figures back."""
    groups: Groups = {name: {} for name in ("Driving and fire", *_SHELVES, "")}
    for figure, span in statable(spot.car).items():
        part = figure.partition(".")[0]
        shelf = next((s for s, parts in _SHELVES.items() if part in parts), "Driving and fire")
        groups[shelf][f"figures.{figure}"] = _figure(spot.car, figure, span)
    groups[""]["by"] = menu("Credit any kill to", spot.anyone(), "Nobody")
    groups[""]["note"] = forms.CharField(label="Why", required=False)
    return groups


def _figure(car: Car, figure: str, span: range) -> forms.Field:
    label, named = words.figure_name(car, figure), None
    label = label[0].upper() + label[1:]
    if figure == "crash":
        named = ["none", *(crash.name for crash in tables().crashes)]
    elif figure == "driver":
        named = [words.crew_name(car, n) for n in span]
    elif span == range(2) and not figure.startswith(("armor", "mount", "ammo", "hand", "clips")):
        named = ["no", "yes"]
    if named:
        options = [(str(n), name, n) for n, name in enumerate(named)]
        return menu(label, options, f"Now: {named[car[figure]]}")
    widget = forms.NumberInput({"placeholder": f"Now {car[figure]}"})
    return number(label, span[0], span[-1], widget=widget, step_size=span.step)


def _crew(label: str) -> Callable[[Spot], Groups]:
    return lambda spot: {"": {"crew": Pick(label, spot.aboard())}}


OF_THE_ARENA = {
    "next_phase": Prompt("Next phase", lambda spot: {}),
    "conditions": Prompt("Conditions", _conditions),
    "blast": Prompt("Blast", _blast),
}
OF_A_VEHICLE = {
    "start": Prompt("Enter the arena", _start, lambda spot: False),
    "speed": Prompt("Speed", _speed),
    "maneuver": Prompt("Maneuver", _maneuver),
    "fire": Prompt("Fire", _fire, lambda spot: any(_weapons(spot.car))),
    "hazard": Prompt("Hazard", _hazard),
    "collide": Prompt("Collide", _collide, lambda spot: spot.others),
    "object": Prompt("Hit an object", _object),
    "run_down": Prompt("Run someone down", _run_down),
    "automatic": Prompt("Automatic fire", _automatic, lambda spot: spot.car.vehicle.mounts),
    "reload": Prompt("Reload", lambda spot: {"": {"hand": Pick("Weapon", _clips(spot))}}, _clips),
    "bail_out": Prompt("Bail out", _crew("Who gets out"), Spot.aboard),
    "take_wheel": Prompt(
        "Take the wheel", _crew("Who takes it"), lambda spot: not spot.car.driven and spot.aboard()
    ),
    "board": Prompt("Board", _board, lambda spot: spot.others and spot.crew(spot.car.afoot)),
    "leave": Prompt("Leave or surrender", _leave),
    "state": Prompt("Set by hand", _by_hand),
}


def fields_of(cleaned: Mapping[str, Any]) -> dict[str, Any]:
    """An action's fields from a form's. One left blank keeps the action's default."""
    given: dict[str, Any] = {}
    for name, value in cleaned.items():
        table, _, key = name.partition(".")
        if key:
            given.setdefault(table, {}).update({} if value is None else {key: value})
        elif value is not None:
            given |= value if isinstance(value, Spread) else {name: value}
    return given
