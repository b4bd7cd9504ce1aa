"""Actions, rolls and figures in words."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules_engine.core.figures import plain
from rules_engine.duel.arena import actions, damage
from rules_engine.duel.arena.by_hand import statable, timers
from rules_engine.duel.arena.car_state import (
    CrewState,
    HandWeaponState,
    ItemState,
    LegsState,
    LimpetState,
    MountState,
    PartState,
    PhaseState,
    TireState,
    TurnState,
)
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.outcomes import Hit
from rules_engine.duel.arena.state import Arena
from rules_engine.duel.arena.stored_figures import Figure, Slot
from rules_engine.duel.dice import Ask, Roll, Source
from rules_engine.duel.play import PHASES
from rules_engine.duel.scenarios.registry import scenario_of
from rules_engine.duel.staging import MARK
from rules_engine.duel.variants.rules import Rules
from rules_engine.vehicles.vehicle import HALVES, Face, Section, Vehicle, VehicleKind

_DEEDS = {
    "start": "{who} enters the arena.",
    "next_phase": "The phase ends.",
    "blast": "An explosion reaches those nearby.",
    "leave": "{who} drives out.",
    "speed": "{who} changes speed to {action.to} mph.",
    "automatic": "{who} switches a weapon's automatic fire.",
    "reload": "{who} reloads.",
    "collide": "{who} strikes {other}: a {action.kind}.",
    "object": "{who} hits a fixed object.",
    "run_down": "{who} runs down a pedestrian.",
    "bail_out": "Someone bails out of {who}'s vehicle.",
    "take_wheel": "Someone else takes {who}'s wheel.",
    "board": "One of {who}'s crew boards {target}.",
    "state": "{who}'s figures are set by hand.",
    "break_off": "{who} stops bulldozing.",
    "skill": "{who} makes a skill roll.",
    "hitch": "{who} sees to the trailer.",
    "repair": "{who} makes a repair.",
    "special": "One of the scenario's own moves is made.",
}
_HAZARDS = {
    "obstacle": "meets an obstacle",
    "curb": "hits a curb",
    "landing": "lands from a jump",
    "other": "meets a hazard",
    "flame cloud": "drives into a flame cloud",
}
_AIMS = {
    "tire": "a tire of {}'s",
    "turret": "{}'s turret",
    "rider": "{}'s rider",
    "pedestrian": "{}'s crew, on foot",
    "ground": "the ground",
    "building": "a building",
    "fifth wheel": "{}'s fifth wheel",
    "legs": "{}'s trailer legs",
    "car": "{}'s car",
    "person": "{} in person",
    "item": "one of {}'s items",
    "thing": "{}",
}
_HALVES = {"fore": "front half", "aft": "back half"}
_VERDICTS = {"to hit": ("a miss", "a hit"), "control": ("control lost", "control kept")}
_VERDICTS |= {"skill": ("a failure", "a success")}
_FIGURES: dict[Figure[Any], str] = {
    Car.speed: "Speed",
    Car.handling_status: "Handling status",
    Car.hc_lost: "Handling class lost",
    Car.in_reverse: "In reverse",
    Car.burning: "On fire",
    Car.spinning: "Spinning",
    Car.rolling: "Rolling",
    Car.wrecked: "Wrecked",
    Car.next_crash: "Crash to come",
    Car.paint_turns: "Turns of paint left",
    Car.driver: "At the wheel",
    Car.unhitched: "Trailer dropped",
    LegsState.down: "Legs down",
    Car.crash_owed: "The referee owes a crash result",
    Car.levels_lost: "Levels taken from the driver",
    TurnState.aim_penalty: "Penalty to aim this turn (99 forbids it)",
    TurnState.has_changed_speed: "Has changed speed this turn",
    PhaseState.maneuvers_made: "Has maneuvered this phase",
    PhaseState.has_fired: "Has fired this phase",
    Car.mobility_credited: "Mobility kill already credited",
    Car.firepower_credited: "Firepower kill already credited",
}
_OF_MOUNTS: dict[Figure[Any], str] = {
    MountState.dp: "DP",
    MountState.ammo: "shots",
    MountState.automatic: "on automatic",
    MountState.fired_this_turn: "has fired this turn",
}
_OF_CREW: dict[Figure[Any], str] = {
    CrewState.dp: "DP",
    CrewState.afoot: "on foot",
    CrewState.death_credited: "death already credited",
    CrewState.acted_this_turn: "has fired this turn",
}
_OF_HAND_WEAPONS: dict[Figure[Any], str] = {
    HandWeaponState.ammo: "shots",
    HandWeaponState.spare_clips: "spare clips",
    LimpetState.due_tick: "timer",
}


def deed(action: actions.Action, names: Mapping[str, str], arena: Arena) -> str:
    """It names no part of a design, so anyone may read it. The notes say the rest."""
    others = ("target", "other", "by", "to", "thing")
    named = {field: mentioned(getattr(action, field, ""), names) for field in others}
    who = named["who"] = names.get(getattr(action, "who", ""))
    rules = arena.rules
    match action:
        case actions.NextPhase() if in_rounds(rules):
            return "The round ends."
        case actions.SetConditions():
            return f"The conditions are now: {conditions(action)}."
        case actions.Maneuver(kind=kind):
            angle = f"{action.degrees}° " * (kind in ("bend", "swerve"))
            skid = f", with a {distance(Fraction(action.skid, 4))} skid" * bool(action.skid)
            way = f" to the {action.direction}" * rules.maneuvers.several
            return f"{who} makes a {angle}{kind}{way}{skid}."
        case actions.Hazard(kind=kind):
            whose = f"{named['by']}'s " * bool(action.by)
            return f"{who} {_HAZARDS.get(kind, f'drives into {whose}{kind}')}."
        case actions.Fire() if action.target or action.aim in ("ground", "building", "thing"):
            target = named["thing"] or named["target"]
            at = _aimed_at(action.aim, action.face, action.section, target)
            return f"{who} fires at {at}, from {plain(action.range)}″{_in_line(action, names)}."
        case actions.Special() if move := scenario_of(arena.staging).moves.get(action.move):
            return move.says.format(**named)
        case actions.Fire():
            return f"{who} uses a dropped weapon."
        case actions.Blast(kind="grenade"):
            return f"{named['by']}'s grenade goes off." if action.by else "A grenade goes off."
        case actions.Leave(surrender=True):
            return f"{who} surrenders{f' to {to}' if (to := named['to']) else ''}."
    return _other_deed(action, names, named)


def _other_deed(
    action: actions.Action, names: Mapping[str, str], named: Mapping[str, str | None]
) -> str:
    who = named["who"]
    match action:
        case actions.HitObject() if action.thing:
            return f"{who} {'sideswipes' if action.side else 'rams'} {named['thing']}."
        case actions.Attack():
            return f"{who} attacks {_AIMS[action.at].format(named['target'])}."
        case actions.SkillRoll(against=actions.Attempt(who=rival)):
            if rival == action.who:
                return f"Two of {who}'s crew hold a contest of skill."
            return f"{who} takes on {names[rival]} in a contest of skill."
        case actions.PlaceLimpet():
            on = f"{named['target']}'s vehicle" if action.target else "the scenery"
            return f"One of {who}'s crew sticks a limpet mine to {on}."
    return _DEEDS[actions.tag_of(action)].format(action=action, **named)


def mentioned(id: object, names: Mapping[str, str]) -> str | None:
    """In mid-sentence, a thing's article is no part of its name."""
    name = names.get(str(id))
    if name and str(id).startswith(MARK) and name.startswith("The "):
        return f"t{name[1:]}"
    return name


def _in_line(shot: actions.Fire, names: Mapping[str, str]) -> str:
    def wall(one: actions.Wall) -> str:
        return f"{mentioned(one.thing, names)} at {plain(one.range)}″"

    through = f", through {' and '.join(map(wall, shot.through))}" * bool(shot.through)
    return through + (f", with {wall(shot.beyond)} beyond" if shot.beyond else "")


def in_rounds(rules: Rules) -> bool:
    """A gamebook duel has no map, and so no phases, speeds or conditions."""
    return rules.dice.game == "book"


def conditions(now: actions.SetConditions) -> str:
    return f"{now.surface} surface{', off-road' * now.off_road}, visibility {now.visibility}"


def landing(hit: Hit, names: Mapping[str, str]) -> str:
    at = _aimed_at(hit.aim, hit.face, hit.section, mentioned(hit.target, names))
    whose = f"{names[hit.by]}'s" if hit.by else "the"
    return f"{hit.damage} to {at}, from {whose} {hit.weapon.name}"


def timer(due: int, on: str | None) -> str:
    turn, phase = divmod(due - 1, PHASES)
    where = f"{on}'s vehicle" if on else "the scenery"
    return f"A limpet mine on {where} goes off after turn {turn + 1}, phase {phase + 1}"


def verdicts(ask: Ask) -> tuple[str, str]:
    """For a check that fails, and one that passes."""
    return _VERDICTS.get(ask.kind, ("no", "yes"))


def outcome(roll: Roll) -> str:
    ask, answer = roll.ask, roll.answer
    meaning = verdicts(ask)[roll.passed] if ask.is_check else ""
    meaning = ask.options[answer.total - 1] if ask.options else meaning
    if answer.source is Source.STATED:
        return meaning or str(answer.total)
    faces = f"{' + '.join(map(str, answer.faces))} = " * (len(answer.faces) > 1)
    return f"{faces}{answer.total}{f', {meaning}' * bool(meaning)}"


def distance(inches: Fraction) -> str:
    whole, quarters = divmod(int(inches * 4), 4)
    return f"{whole or '' if quarters else whole}{('', '¼', '½', '¾')[quarters]}″"


def face_name(face: Face) -> str:
    return {Face.UNDER: "underbody"}.get(face, face.value)


def a_kind(vehicle: Vehicle) -> str:
    return "an RV" if vehicle.kind is VehicleKind.RV else f"a {vehicle.kind}"


def sections(vehicle: Vehicle) -> tuple[Section, ...]:
    if not vehicle.halves:
        return ("",)
    return ("", *HALVES) if vehicle.trailer else HALVES


def section_name(vehicle: Vehicle, section: Section) -> str:
    return "trailer " * bool(vehicle.trailer) + _HALVES[section] if section else vehicle.kind.value


def item_name(car: Car, n: int) -> str:
    assert car.vehicle.gamebook
    return _told_apart([item.name for item in car.vehicle.gamebook.items], n)


def mount_name(car: Car, n: int) -> str:
    mounts = car.vehicle.mounts
    names = [f"{'turret' if m.facing is Face.TOP else m.facing} {m.weapon.name}" for m in mounts]
    if car.vehicle.halves:
        halves = (section_name(car.vehicle, mount.section) for mount in mounts)
        names = [f"{half}'s {name}" for half, name in zip(halves, names, strict=True)]
    return _told_apart(names, n)


def crew_name(car: Car, n: int) -> str:
    return _told_apart([crew.role for crew in car.vehicle.crew], n)


def tire_name(car: Car, n: int) -> str:
    return _told_apart([f"{tire.corner} tire" for tire in car.vehicle.tires], n)


def hand_name(car: Car, crew: int, n: int) -> str:
    carried = [one.weapon.name for one in car.vehicle.crew[crew].carried]
    return f"{crew_name(car, crew)}'s {_told_apart(carried, n)}"


def figure_name(car: Car, slot: Slot) -> str:
    figure = slot.figure
    numbers = [key for key in slot.place if isinstance(key, int)]
    if figure in _FIGURES:
        return _FIGURES[figure]
    if figure in _OF_MOUNTS:
        return f"{mount_name(car, *numbers)}: {_OF_MOUNTS[figure]}"
    if figure in _OF_CREW:
        return f"{crew_name(car, *numbers)}: {_OF_CREW[figure]}"
    if figure in _OF_HAND_WEAPONS:
        return f"{hand_name(car, *numbers)}: {_OF_HAND_WEAPONS[figure]}"
    if figure is ItemState.dp:
        return f"{item_name(car, *numbers)}: boxes left"
    if figure is TireState.dp:
        return tire_name(car, *numbers)
    part = figure.owner(car, *slot.place)
    assert isinstance(part, PartState), "Every other figure that can be set is named above."
    return damage.label(car, part)


def by_hand(text: str, car: Car) -> str:
    """The rules' note of a figure that was set by hand gives its stored name."""
    # A mine that has been disarmed can no longer be stated.
    slots = {slot.name: slot for slot in (*statable(car), *timers(car))}
    said = text.split(" ", 3)
    return " ".join(f"“{figure_name(car, slots[w])}”" if w in slots else w for w in said)


def signs(car: Car) -> list[str]:
    """What anyone can see of its state."""
    shown = {
        "On fire": car.burning,
        "Exploded": car.exploded,
        "Spinning": car.spinning,
        "Rolling": car.rolling,
        "Wrecked": car.wrecked,
        "Painted": car.paint_turns,
        "The referee owes a crash result": car.crash_owed,
        "Bulldozing": car.bulldozing.target_seat,
        "Trailer dropped": car.unhitched,
        "Legs down": car.legs.down,
    }
    return [sign for sign, applies in shown.items() if applies]


def _aimed_at(aim: str, face: Face, section: Section, target: str | None) -> str:
    at = _AIMS.get(aim, f"{{}}'s {face_name(face)}").format(target)
    halved = section and (aim == "turret" or (aim == "face" and face not in damage.ENDS))
    return f"{at} ({_HALVES[section]})" if halved else at


def _told_apart(names: list[str], n: int) -> str:
    name = names[n]
    return f"{name} {names[: n + 1].count(name)}" if names.count(name) > 1 else name
