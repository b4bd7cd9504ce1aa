"""Moving, and what a vehicle runs into."""

from fractions import Fraction
from typing import get_args

from django import forms

from rules_engine.duel.arena import actions
from rules_engine.duel.arena.allowed import allowed
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.tables import tables
from rules_engine.duel.variants.t_bones import Struck
from rules_engine.vehicles.vehicle import VehicleKind
from website.arena import words
from website.arena.fields import CombinedChoice, Option, Pick, each, inches, menu, number, tick
from website.arena.prompts.base import FACES, RARE, SIDES, Groups, Prompt, Situation, kinds, surface


def _start(spot: Situation) -> Groups:
    if spot.car.vehicle.gamebook:
        return {"": {}}
    speeds = range(0, spot.car.vehicle.top_speed + 1, 5)
    least = next(
        (
            n
            for n in speeds
            if allowed(spot.arena, scenario_of(spot.arena.staging), actions.Start(spot.who, n))
        ),
        None,
    )
    return {"": {"speed": Pick("Entering at", each(speeds, "{} mph"), least)}}


def _conditions(spot: Situation) -> Groups:
    now = spot.arena.conditions
    return {
        "": {
            "surface": Pick("Surface", each(tables().surfaces), now.surface),
            "visibility": Pick("Visibility", each(tables().visibility), now.visibility),
            "off_road": tick("Off-road", now.off_road),
        }
    }


def _speed(spot: Situation) -> Groups:
    car, now = spot.car, spot.car.speed
    most = min(now + car.vehicle.acceleration, car.vehicle.top_speed)
    shed = {now - int(mph) for mph in tables().braking if int(mph) <= now}
    speeds = sorted({*shed, *range(now + 5, most + 1, 5)})
    to = Pick(f"From {now} mph to", each(speeds), max(speeds, default=0), widget=forms.RadioSelect)
    groups: Groups = {"": {"to": to}, RARE: {"surface": surface()}}
    if car.vehicle.kind is not VehicleKind.CYCLE:
        # Once it has stopped, the way that it last went must not be chosen out of sight.
        groups[RARE if now else ""]["reverse"] = tick("In reverse", car.in_reverse)
    return groups


def _maneuver(spot: Situation) -> Groups:
    skids = [(str(n), words.distance(Fraction(n, 4)), n) for n in range(1, 5)]
    several = spot.arena.rules.maneuvers.several
    return {
        "": {
            "kind": Pick("Maneuver", kinds(actions.Maneuver)),
            "degrees": Pick("A bend or swerve of up to", each(range(15, 91, 15), "{}°")),
            **({"direction": Pick("To the", SIDES)} if several else {}),
        },
        RARE: {"skid": menu("Controlled skid", skids, "None"), "surface": surface()},
    }


def _hazard(spot: Situation) -> Groups:
    return {
        "": {
            "kind": Pick("Hazard", kinds(actions.Hazard), widget=forms.RadioSelect),
            "by": menu("Dropped by", spot.anyone(), "Nobody"),
        },
        "A flame cloud": {
            "damage": number("The damage that it does", 0, 999),
            "face": Pick("To the", FACES, widget=forms.Select),
        },
        RARE: {
            "feet": number("A landing: feet flown", 0, 9_999),
            "difficulty": number("Other: its difficulty", 0, 30, initial=1),
            "surface": surface(),
            "adjacent": tick("Only next to the mines or spikes"),
        },
    }


def _collide(spot: Situation) -> Groups:
    struck = [
        (key, name, CombinedChoice(other=car.who, section=s)) for key, name, car, s in spot.bodies()
    ]
    realistic = spot.arena.rules.ruleset.t_bone == "realistic"
    return {
        "": {
            "other": Pick("It strikes", struck),
            "kind": Pick("Collision", kinds(actions.Collide)),
            "other_side": Pick("In a T-bone or sideswipe, the side struck", SIDES, "right"),
            **(_measured() if realistic else {}),
        },
        "A sideswipe": {
            "side": Pick("The striker's own side", SIDES),
            "opposite": tick("They are going opposite ways"),
        },
    }


def _object(spot: Situation) -> Groups:
    ways = [("", "Head-on", None), *each(("left", "right"), "With its {} side")]
    things = spot.breakable()
    what = {"thing": menu("What it hits", things, "Something else")} if things else {}
    dp = number("If something else, its DP" if things else "The object's DP", 1, 9_999, initial=80)
    return {
        "": {"side": Pick("It hits", ways), **what, "dp": dp},
        RARE: {"weight": number("The object's weight, in lb", 1, 999_999, initial=2_000)},
    }


def _run_down(spot: Situation) -> Groups:
    return {"": {"person": Pick("Who is hit", [*spot.walkers(), ("none", "A bystander", None)])}}


def _leave(spot: Situation) -> Groups:
    ways: list[Option] = [("exit", "Drives out", CombinedChoice())]
    if spot.car.extra:
        return {"": {"to": Pick("How", ways)}}
    ways += [("surrender", "Surrenders", CombinedChoice(surrender=True))]
    ways += [
        (who, f"Surrenders to {name}", CombinedChoice(surrender=True, to=who))
        for who, name, _ in spot.rivals()
        if who not in spot.arena.names
    ]
    return {"": {"to": Pick("How", ways)}}


def _measured() -> dict[str, forms.Field]:
    return {
        "struck": Pick("In a T-bone, the part of that side", each(get_args(Struck))),
        "inches": inches("Centre: inches that it is pushed", required=False),
        "degrees": number("Front or rear: degrees that it turns", 0, 180),
    }


def _hitch(spot: Situation) -> Groups:
    ways = [
        (f"{held}:{legs}", f"{held}, legs {legs}", CombinedChoice(coupled=coupled, legs_down=down))
        for held, coupled in (("coupled", True), ("dropped", False))
        for legs, down in (("down", True), ("up", False))
        if (coupled, down) != (spot.car.towing, spot.car.legs.down)
    ]
    return {"": {"coupled": Pick("The trailer is left", ways)}}


CONDITIONS = Prompt("Conditions", _conditions)
START = Prompt("Enter the arena", _start, lambda spot: False)
SPEED = Prompt("Speed", _speed)
MANEUVER = Prompt("Maneuver", _maneuver)
HAZARD = Prompt("Hazard", _hazard)
COLLIDE = Prompt("Collide", _collide, lambda spot: spot.others)
BREAK_OFF = Prompt(
    "Stop bulldozing", lambda spot: {"": {}}, lambda spot: spot.car.bulldozing.target_seat
)
OBJECT = Prompt("Hit an object", _object)
RUN_DOWN = Prompt("Run someone down", _run_down)
HITCH = Prompt("Trailer and legs", _hitch, lambda spot: spot.car.vehicle.trailer)
LEAVE = Prompt("Leave or surrender", _leave)
