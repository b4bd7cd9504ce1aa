"""Firing. Damage is rolled with the shot, and lands at the end of the phase."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.core.figures import plain
from rules_engine.duel import to_hit
from rules_engine.duel.arena import actions, control, damage, fires, rigs, targeting, words
from rules_engine.duel.arena.actions import Fire, Person
from rules_engine.duel.arena.car_state import HandWeaponState, MountState
from rules_engine.duel.arena.cars import Car
from rules_engine.duel.arena.damage import Blow
from rules_engine.duel.arena.declaring import ActionKind, Input, Telling
from rules_engine.duel.arena.outcomes import Hit
from rules_engine.duel.arena.refusing import refuse_if, require_inches
from rules_engine.duel.arena.scene import Scene
from rules_engine.duel.arena.situation import Option, Situation
from rules_engine.duel.arena.targeting import Shot
from rules_engine.duel.dice import Roll
from rules_engine.duel.play import PHASES
from rules_engine.duel.tables import tables
from rules_engine.vehicles.vehicle import Face, VehicleKind
from rules_engine.vehicles.weapons import Weapon

_SCENERY = ("ground", "building", "thing")
_BODYWORK = ("face", "turret")
# What small arms harm less, or not at all.
_HARD = (*_BODYWORK, *rigs.PARTS)


def fire(scene: Scene, action: Fire) -> None:
    car = scene.car(action.who)
    armed = list(_weapons(scene, car, action))
    _require_measures(action)
    if action.aim == "thing":
        scene.thing(action.thing)
    elif action.thing:
        raise Refused("This arena has no such thing.", "thing")
    aimed = [(n, weapon) for n, weapon in armed if not weapon.drops]
    target = _target(scene, car, action, [weapon for _, weapon in aimed]) if aimed else None
    if not (action.mounts and all(car.mount(n).automatic for n in action.mounts)):
        take_firing_action(scene, car, action.crew)
    if action.mounts or not car.crew(action.crew).afoot:
        car.phase.has_fired = True
    for n, weapon in armed:
        if weapon.drops:
            scene.note(car, f"It drops {weapon.drops}.")
        else:
            _shoot(Shot(scene, action, car, target, weapon, n))
        spend(targeting.weapon_state(car, action, n))


def spend(weapon: MountState | HandWeaponState) -> None:
    weapon.add(type(weapon).ammo, -1)
    weapon.fired_this_turn = True


def set_automatic(scene: Scene, action: actions.Automatic) -> None:
    car = scene.car(action.who)
    if action.mount >= len(car.vehicle.mounts):
        raise Refused("It has no such weapon.", "mount")
    if action.on and (car.exploded or not car.mount(action.mount).dp):
        raise Refused("That weapon is destroyed.", "mount")
    if car.crew(action.crew).afoot:
        raise Refused("Nobody works a vehicle's weapons from outside it.", "crew")
    if car.mount(action.mount).automatic == action.on:
        raise Refused(f"That weapon is {'on' if action.on else 'off'} automatic already.", "on")
    take_firing_action(scene, car, action.crew)
    car.mount(action.mount).automatic = action.on
    name = car.vehicle.mounts[action.mount].weapon.name
    scene.note(car, f"The {name} is {'on' if action.on else 'off'} automatic.", secret=True)


def reload(scene: Scene, action: actions.Reload) -> None:
    car = scene.car(action.who)
    held = car.crew(action.crew).weapon(action.hand)
    if not held.spare_clips:
        raise Refused("There is no spare clip for that.", "hand")
    take_firing_action(scene, car, action.crew)
    weapon = car.vehicle.crew[action.crew].carried[action.hand].weapon
    held.add(HandWeaponState.spare_clips, -1)
    held.ammo = weapon.shots or 0
    scene.note(car, f"The {weapon.name} is reloaded.", secret=True)


def blast(scene: Scene, action: actions.Blast) -> None:
    if not (action.vehicles or action.people):
        raise Refused("Say who is within the blast.", "vehicles")
    weapon = Weapon(
        action.kind, burst=1, on_vehicles="half" if action.kind == "grenade" else "full"
    )
    caught = [
        (scene.car(who, "vehicles"), face, "face", 0) for who, face in action.vehicles.items()
    ]
    caught += [
        (pedestrian(scene, one, "people"), Face.FRONT, "pedestrian", one.crew)
        for one in dict.fromkeys(action.people)
    ]
    for car, face, aim, part in caught:
        metal = car.vehicle.metal and aim == "face"
        total, faces = scene.throw(car, "damage", f"The {action.kind}", 1, each=metal)
        amount = _against(weapon, aim, total)
        scene.hits.append(
            Hit(scene.entry, action.by, car.who, weapon, amount, face, aim, part, faces)
        )


def land(scene: Scene, hit: Hit) -> None:
    car, blow = scene.arena.cars[hit.target], Blow(hit.weapon, hit.faces, section=hit.section)
    with scene.blaming(hit.by, hit.method, hit.entry):
        if hit.aim in ("pedestrian", "rider"):
            damage.person(scene, car, hit.part, hit.damage)
        elif hit.aim == "tire":
            damage.tire(scene, car, hit.part, hit.damage, blow)
        elif hit.aim == "turret":
            damage.turret(scene, car, hit.damage, blow)
        elif hit.aim in rigs.PARTS:
            rigs.harm(scene, car, hit.aim, hit.damage)
        else:
            damage.strike(scene, car, hit.face, hit.damage, blow)
        if hit.aim != "pedestrian":
            face = Face.TOP if hit.aim == "turret" else hit.face
            fires.kindle(scene, car, hit.weapon, face, hit.section)
        scene.scenario.landed(scene, hit)


def shakes(car: Car, hit: Hit) -> bool:
    """Whether its driver feels it."""
    return hit.aim != "pedestrian" and not car.dropped(hit.section)


def volley_hazard(scene: Scene, hits: Sequence[Hit]) -> None:
    """Hits by one opponent on one vehicle, which are a single hazard."""
    first, lone, total = hits[0], len(hits) == 1, sum(hit.damage for hit in hits)
    # Voiding one hit of several leaves the hazard, and the action is then flagged.
    with scene.blaming(first.by, first.method, first.entry if lone else 0):
        why = f"a {'hit' if lone else 'volley'} for {total}"
        control.damage_hazard(scene, scene.arena.cars[first.target], total, why)


def pedestrian(scene: Scene, person: Person, field: str) -> Car:
    car = scene.car(person.who, field)
    if not car.crew(person.crew).afoot or car.extra or (car.riding_seat and not person.crew):
        raise Refused("That crew member is not on foot.", field)
    return car


def take_firing_action(scene: Scene, car: Car, crew: int) -> None:
    if crew >= len(car.vehicle.crew):
        raise Refused("It has no such crew member.", "crew")
    role = car.vehicle.crew[crew].role
    if (car.riding_seat and not crew) or (car.extra and car.crew(crew).afoot):
        raise Refused(f"The {role} is not with this vehicle.", "crew")
    if not car.conscious(crew):
        raise Refused(f"The {role} is {'unconscious' if car.crew(crew).dp else 'dead'}.", "crew")
    if car.crew(crew).acted_this_turn:
        raise Refused(f"The {role} has already fired this turn. Each may only once.", "crew")
    car.crew(crew).acted_this_turn = True


def _weapons(scene: Scene, car: Car, action: Fire) -> Iterator[tuple[int | None, Weapon]]:
    mounts, crew = car.vehicle.mounts, car.vehicle.crew[action.crew : action.crew + 1]
    if bool(action.mounts) == (action.hand is not None):
        raise Refused("Choose either vehicle weapons or a hand weapon.", "mounts")
    if action.hand is not None:
        if not crew or action.hand >= len(crew[0].carried):
            raise Refused("That crew member has no such weapon.", "hand")
        if not car.crew(action.crew).weapon(action.hand).ammo:
            raise Refused("That weapon is out of ammunition.", "hand")
        yield None, crew[0].carried[action.hand].weapon
        return
    if max(action.mounts) >= len(mounts) or len(set(action.mounts)) < len(action.mounts):
        raise Refused("It has no such weapon, or one is listed twice.", "mounts")
    links = {mounts[n].link for n in action.mounts}
    if len(action.mounts) > 1 and (len(links) > 1 or 0 in links):
        raise Refused("Only linked weapons fire together.", "mounts")
    for n in action.mounts:
        _require_ready(scene, car, n, action.crew)
        yield n, mounts[n].weapon


def _require_ready(scene: Scene, car: Car, n: int, crew: int) -> None:
    weapon, automatic = car.vehicle.mounts[n].weapon, car.mount(n).automatic
    bars = {
        "is destroyed": not car.mount(n).dp or car.exploded,
        "is out of ammunition": weapon.shots is not None and not car.mount(n).ammo,
        "needs a working power plant": weapon.laser and not car.plant.dp,
        "has already fired this turn": car.mount(n).fired_this_turn,
        "is on automatic, and fires at the end of the turn": automatic
        and scene.arena.phase < PHASES,
        "cannot be fired from outside the vehicle": not automatic and car.crew(crew).afoot,
        "is cut off from that crew member": not automatic and rigs.apart(car, n, crew),
    }
    refuse_if({f"The {weapon.name} {rule}.": applies for rule, applies in bars.items()}, "mounts")


def _require_measures(action: Fire) -> None:
    require_inches(action.range, "range")
    require_inches(action.smoke, "smoke")
    for wall in filter(None, (*action.through, action.beyond)):
        require_inches(wall.range, "through")
    if not set(action.circumstances) <= tables().circumstances.keys():
        raise Refused(
            f"The circumstances are: {', '.join(tables().circumstances)}.", "circumstances"
        )


def _target(scene: Scene, car: Car, action: Fire, weapons: Sequence[Weapon]) -> Car | None:
    afoot = action.hand is not None and car.crew(action.crew).afoot
    if not afoot and (car.tumbling or car.turn.aim_penalty >= control.NO_FIRE):
        raise Refused("After that maneuver or crash, there is no aimed fire this turn.", "who")
    for weapon in weapons:
        _require_reach(weapon, action)
    aimed_at = Person(action.target, action.part) if action.aim == "pedestrian" else None
    if len({aimed_at, *action.bystanders}) <= len(action.bystanders):
        raise Refused("A pedestrian is listed twice.", "bystanders")
    for person in action.bystanders:
        pedestrian(scene, person, "bystanders")
    if action.aim in _SCENERY:
        rigs.require_line_of_fire(car, action, None)
        return None
    if action.target == action.who:
        raise Refused("A vehicle cannot fire on itself.", "target")
    _require_part(scene, target := scene.car(action.target, "target"), action)
    rigs.require_part(target, action)
    rigs.require_line_of_fire(car, action, target)
    weak = next((weapon for weapon in weapons if weapon.on_vehicles == "tires"), None)
    if weak and action.aim in _HARD and not _cannot_miss(action, target):
        raise Refused(f"A {weak.name} harms only a vehicle's tires.", "aim")
    return target


def _require_reach(weapon: Weapon, action: Fire) -> None:
    to_hit.require_reach(weapon, action.range, action.smoke)
    if action.bystanders and not (weapon.burst or (weapon.area and action.aim == "pedestrian")):
        raise Refused(
            "Only a burst, or an area weapon aimed at a pedestrian, catches others.", "bystanders"
        )


def _require_part(scene: Scene, target: Car, action: Fire) -> None:
    vehicle, aim = target.vehicle, action.aim
    if aim == "pedestrian":
        pedestrian(scene, Person(action.target, action.part), "part")
    elif aim == "tire" and not target.tire(action.part).dp:
        raise Refused("The target has no such tire left.", "part")
    elif aim == "turret" and all(mount.facing is not Face.TOP for mount in vehicle.mounts):
        raise Refused("The target has no turret.", "aim")
    elif aim == "rider":
        side_on = vehicle.kind is VehicleKind.CYCLE and action.face in (Face.LEFT, Face.RIGHT)
        if not ((side_on or target.open_top) and action.part in target.aboard):
            raise Refused("A rider can be aimed at only on a cycle, and from the side.", "aim")


def _shoot(shot: Shot) -> None:
    action, scene, weapon = shot.action, shot.scene, shot.weapon
    sweep = action.bystanders if weapon.area else ()
    if action.through or action.beyond:
        entry = scene.scenario.shoot(scene, action, shot.target, weapon, shot.mount)
    else:
        entry = _attack(shot, halved=bool(sweep) and not weapon.flame)
    for one in sweep:
        also = replace(action, target=one.who, part=one.crew)
        _attack(
            Shot(scene, also, shot.firer, scene.car(one.who), weapon, shot.mount), not weapon.flame
        )
    if entry and weapon.burst:
        for one in action.bystanders:
            amount = scene.amount(scene.car(one.who), "damage", "The burst, to a pedestrian", 1)
            scene.hits.append(
                Hit(entry, action.who, one.who, weapon, amount, aim="pedestrian", part=one.crew)
            )
    if weapon.flame:
        scene.note(shot.firer, "The flame leaves smoke along its path.")
    shot.state.sustained_turns = shot.sustained + 1
    shot.state.target_seat = shot.target.seat if shot.target else 0


def _cannot_miss(action: Fire, target: Car | None) -> bool:
    """A hand weapon, point blank at a stopped vehicle. It does at least 1."""
    stopped = bool(target and action.aim != "pedestrian" and not target.speed)
    return action.hand is not None and action.range < 1 and stopped


def _attack(shot: Shot, halved: bool) -> int:
    """Returns the entry of the hit, or 0 for a miss."""
    sure = _cannot_miss(shot.action, shot.target)
    if not (sure or roll_to_hit(shot).passed):
        return record(shot, None)
    amount, faces = (0, ()) if shot.weapon.thrown else roll_damage(shot)
    return record(shot, ceil(amount / 2) if halved else amount, faces, least=int(sure))


def roll_to_hit(shot: Shot) -> Roll:
    scene, (check, why) = shot.scene, targeting.needed(shot)
    roll = scene.attempt(shot.firer, "to hit", why, check)
    if roll.thrown and scene.rules.dice.is_critical(check, roll.thrown):
        scene.note(shot.firer, "The effect is the referee's.", flag="Critical hit")
    return roll


def record(shot: Shot, amount: int | None, faces: tuple[int, ...] = (), least: int = 0) -> int:
    """Make a shot's play, and send its damage on its way. With no `amount`, it missed."""
    action, scene, weapon, target = shot.action, shot.scene, shot.weapon, shot.target
    method = "" if shot.mount is not None else "on_foot" if shot.afoot else "hand_weapon"
    rival = target.who if target and target is not shot.firer else ""
    entry = scene.play("shot" if amount is None else "hit", action.who, rival, method)
    if weapon.thrown:
        text = "The grenade goes off in a second. It scatters unless the roll was 12."
        scene.note(shot.firer, text)
    elif amount is None:
        scene.note(shot.firer, f"The {weapon.name} misses.")
    else:
        done = max(least, _against(weapon, action.aim, amount))
        scene.note(shot.firer, f"The {weapon.name} hits for {done}.")
        if struck := target.who if target else action.thing:
            where = (action.face, action.aim, action.part)
            scene.hits.append(
                Hit(entry, action.who, struck, weapon, done, *where, faces, method, shot.section)
            )
    return 0 if amount is None else entry


def roll_damage(shot: Shot) -> tuple[int, tuple[int, ...]]:
    weapon, why = shot.weapon, f"The {shot.weapon.name}'s damage"
    metal = bool(shot.target and shot.target.vehicle.metal and shot.action.aim in _BODYWORK)
    return shot.scene.throw(shot.firer, "damage", why, weapon.dice, weapon.plus, each=metal)


def _against(weapon: Weapon, aim: str, amount: int) -> int:
    on_bodywork = {"full": amount, "half": amount // 2, "tires": 0}[weapon.on_vehicles]
    return on_bodywork if aim in _HARD else amount


def _tell_fire(action: Fire, telling: Telling) -> str:
    def wall(one: actions.Wall) -> str:
        return f"{telling.mention(one.thing)} at {plain(one.range)}″"

    who = telling.names[action.who]
    if not (action.target or action.aim in _SCENERY):
        return f"{who} uses a dropped weapon."
    target = telling.mention(action.thing or action.target)
    at = words.aimed_at(action.aim, action.face, action.section, target)
    told = f"{who} fires at {at}, from {plain(action.range)}″"
    if action.through:
        told += f", through {' and '.join(map(wall, action.through))}"
    if action.beyond:
        told += f", with {wall(action.beyond)} beyond"
    return f"{told}."


def _tell_blast(action: actions.Blast, telling: Telling) -> str:
    if action.kind == "explosion":
        return "An explosion reaches those nearby."
    if action.by:
        return f"{telling.mention(action.by)}'s grenade goes off."
    return "A grenade goes off."


def _is_armed(situation: Situation) -> bool:
    return bool(situation.car.vehicle.mounts) or any(
        one.carried for one in situation.car.vehicle.crew
    )


def _with_clips(situation: Situation) -> list[Option]:
    return situation.carried(
        lambda crew, hand, _: situation.car.crew(crew).weapon(hand).spare_clips
    )


FIRE = ActionKind(
    Fire, rule=fire, says=_tell_fire, label="Fire", offered=_is_armed, public=True, combat=True
)
AUTOMATIC = ActionKind(
    actions.Automatic,
    rule=set_automatic,
    says="{who} switches a weapon's automatic fire.",
    label="Automatic fire",
    offered=lambda situation: situation.car.vehicle.mounts,
    takes_dice=False,
)
RELOAD = ActionKind(
    actions.Reload,
    rule=reload,
    says="{who} reloads.",
    label="Reload",
    offered=_with_clips,
    asks=[Input("hand", "Weapon", _with_clips)],
    takes_dice=False,
)
BLAST = ActionKind(
    actions.Blast, rule=blast, says=_tell_blast, label="Blast", public=True, combat=True
)
