"""Moving, and what a vehicle runs into."""

from fractions import Fraction
from typing import get_args

from django import forms

from rules_engine.duel.arena import actions, words
from rules_engine.duel.arena.allowed import allowed
from rules_engine.duel.arena.declaring import RARE
from rules_engine.duel.arena.situation import CombinedChoice, Situation
from rules_engine.duel.tables import tables
from rules_engine.duel.variants.t_bones import Struck
from rules_engine.vehicles.vehicle import VehicleKind
from website.arena.fields import Pick, each, inches, menu, number, tick
from website.arena.prompts.base import FACES, SIDES, Groups, kinds, surface


def start(situation: Situation) -> Groups:
    if situation.car.vehicle.gamebook:
        return {"": {}}
    speeds = range(0, situation.car.vehicle.top_speed + 1, 5)
    possible = (
        n
        for n in speeds
        if allowed(situation.arena, situation.scenario, actions.Start(situation.who, n))
    )
    return {"": {"speed": Pick("Entering at", each(speeds, "{} mph"), next(possible, None))}}


def conditions(situation: Situation) -> Groups:
    now = situation.arena.conditions
    return {
        "": {
            "surface": Pick("Surface", each(tables().surfaces), now.surface),
            "visibility": Pick("Visibility", each(tables().visibility), now.visibility),
            "off_road": tick("Off-road", now.off_road),
        }
    }


def speed(situation: Situation) -> Groups:
    car, now = situation.car, situation.car.speed
    most = min(now + car.vehicle.acceleration, car.vehicle.top_speed)
    shed = {now - int(mph) for mph in tables().braking if int(mph) <= now}
    speeds = sorted({*shed, *range(now + 5, most + 1, 5)})
    to = Pick(f"From {now} mph to", each(speeds), max(speeds, default=0), widget=forms.RadioSelect)
    groups: Groups = {"": {"to": to}, RARE: {"surface": surface()}}
    if car.vehicle.kind is not VehicleKind.CYCLE:
        # Once it has stopped, the way that it last went must not be chosen out of sight.
        groups[RARE if now else ""]["reverse"] = tick("In reverse", car.in_reverse)
    return groups


def maneuver(situation: Situation) -> Groups:
    skids = [(str(n), words.distance(Fraction(n, 4)), n) for n in range(1, 5)]
    groups: Groups = {
        "": {
            "kind": Pick("Maneuver", kinds(actions.Maneuver)),
            "degrees": Pick("A bend or swerve of up to", each(range(15, 91, 15), "{}°")),
        },
        RARE: {"skid": menu("Controlled skid", skids, "None"), "surface": surface()},
    }
    if situation.arena.rules.maneuvers.several:
        groups[""]["direction"] = Pick("To the", SIDES)
    return groups


def hazard(situation: Situation) -> Groups:
    return {
        "": {
            "kind": Pick("Hazard", kinds(actions.Hazard), widget=forms.RadioSelect),
            "by": menu("Dropped by", situation.anyone(), "Nobody"),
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


def collide(situation: Situation) -> Groups:
    struck = [
        (key, name, CombinedChoice(other=car.who, section=s))
        for key, name, car, s in situation.bodies()
    ]
    groups: Groups = {
        "": {
            "other": Pick("It strikes", struck),
            "kind": Pick("Collision", kinds(actions.Collide)),
            "other_side": Pick("In a T-bone or sideswipe, the side struck", SIDES, "right"),
        },
        "A sideswipe": {
            "side": Pick("The striker's own side", SIDES),
            "opposite": tick("They are going opposite ways"),
        },
    }
    if situation.arena.rules.ruleset.t_bone == "realistic":
        groups[""] |= _measured()
    return groups


def hit_object(situation: Situation) -> Groups:
    ways = [("", "Head-on", None), *each(("left", "right"), "With its {} side")]
    things = situation.breakable()
    what = {"thing": menu("What it hits", things, "Something else")} if things else {}
    dp = number("If something else, its DP" if things else "The object's DP", 1, 9_999, initial=80)
    return {
        "": {"side": Pick("It hits", ways), **what, "dp": dp},
        RARE: {"weight": number("The object's weight, in lb", 1, 999_999, initial=2_000)},
    }


def _measured() -> dict[str, forms.Field]:
    return {
        "struck": Pick("In a T-bone, the part of that side", each(get_args(Struck))),
        "inches": inches("Centre: inches that it is pushed", required=False),
        "degrees": number("Front or rear: degrees that it turns", 0, 180),
    }
