"""Shots through walls, and misses that go on to a building. One roll serves for everything."""

from msgspec.structs import replace

from rules_engine.core.errors import Refused
from rules_engine.duel.arena import combat, targeting
from rules_engine.duel.arena.actions import Wall
from rules_engine.duel.arena.cars import Thing
from rules_engine.duel.arena.outcomes import Hit
from rules_engine.duel.arena.targeting import Shot
from rules_engine.duel.dice import Roll
from rules_engine.duel.scenarios.town import buildings


def shoot(shot: Shot) -> int:
    """Returns the entry of the hit, or 0 if the declared target was not reached."""
    action, weapon = shot.action, shot.weapon
    walls = [(_standing(shot, wall, "through"), wall) for wall in action.through]
    beyond = action.beyond and _standing(shot, action.beyond, "beyond")
    ranges = [*(w.range for w in action.through), action.range]
    ranges += [action.beyond.range] if action.beyond else []
    if ranges != sorted(ranges):
        raise Refused(
            "Give the walls nearest first, then the target, then what is beyond.", "through"
        )
    if weapon.thrown or action.bystanders:
        raise Refused("Through walls or past a target, only a plain shot is followed.", "through")
    roll = combat.roll_to_hit(shot)
    passed = 0
    while passed < len(walls) and _reaches(shot, roll, walls[passed][1], passed):
        passed += 1
    left, faces = combat.roll_damage(shot) if passed or roll.passed else (0, ())
    for thing, _ in walls[:passed]:
        _wound(shot, thing, min(left, thing.feature.dp))
        left = max(0, left - thing.feature.dp)
    through = passed == len(walls) and (left or not walls)
    if through and roll.passed:
        return combat.record(shot, left, faces)
    combat.record(shot, None)
    if through and beyond and action.beyond and _reaches(shot, roll, action.beyond, passed):
        _wound(shot, beyond, left if walls else combat.roll_damage(shot)[0])
    return 0


def _standing(shot: Shot, wall: Wall, field: str) -> Thing:
    thing = shot.scene.thing(wall.thing, field)
    if thing.feature.kind != buildings.BUILDING or buildings.is_rubble(thing, shot.scene.arena):
        raise Refused(f"{thing.name} is not a standing building.", field)
    return thing


def _reaches(shot: Shot, roll: Roll, wall: Wall, walls_before: int) -> bool:
    """Whether the same roll hits that wall. A stated outcome holds for everything in line."""
    if shot.weapon.reach is not None and wall.range > shot.weapon.reach:
        return False
    if not roll.thrown:
        return roll.passed
    before = shot.action.through[:walls_before]
    aim = replace(shot.action, aim="thing", thing=wall.thing, range=wall.range, through=before)
    check, _ = targeting.needed(Shot(shot.scene, aim, shot.firer, None, shot.weapon, shot.mount))
    return check.ask().passes(roll.thrown)


def _wound(shot: Shot, thing: Thing, amount: int) -> None:
    if amount:
        shot.scene.note(thing, f"The {shot.weapon.name} hits its wall for {amount}.")
        hit = Hit(shot.scene.entry, shot.firer.who, thing.who, shot.weapon, amount, aim="thing")
        shot.scene.hits.append(hit)
