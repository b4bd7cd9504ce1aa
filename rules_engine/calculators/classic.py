"""What the calculators of the game's rules are given, and what they answer."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from rules_engine.core.errors import Refused
from rules_engine.core.questions import Given
from rules_engine.duel import tables
from rules_engine.duel.arena import collisions
from rules_engine.duel.arena.actions import Speed
from rules_engine.duel.play import PHASES
from rules_engine.duel.to_hit import gunnery
from rules_engine.duel.variants.rules import Rules, rules_of
from rules_engine.duel.variants.ruleset import CrashRule, HazardRule, Ruleset, System
from rules_engine.duel.variants.typed_rolls import odds, total_thrown
from rules_engine.people import skills
from rules_engine.vehicles.accessories import RAM_PLATE
from rules_engine.vehicles.vehicle import Face

_Small = Annotated[int, Meta(ge=-99, le=99)]
_Count = Annotated[int, Meta(ge=0, le=9_999)]
_Level = Annotated[int, Meta(ge=0, le=len(skills.STEPS) - 1)]
_Weight = Annotated[int, Meta(ge=1, le=999_999)]


class ToHitGiven(Given):
    weapon: _Small
    skill: _Small | None = 0
    modifiers: _Small = 0
    roll: int | None = None
    system: System = "classic"
    defense: _Small | None = None


class ToHit(Struct):
    needed: int
    chance: float
    hit: bool | None
    critical: bool | None


class SkillRollGiven(Given):
    skill: _Small | None = 0
    modifiers: _Small = 0
    hc: _Small | None = None
    roll: int | None = None
    system: System = "classic"


class SkillRollOdds(Struct):
    needed: int
    chance: float
    success: bool | None


class SkillCostGiven(Given):
    end: _Level
    start: _Level | None = None


class SkillCost(Struct):
    points: int


class MovementGiven(Given):
    speed: Speed


class Movement(Struct):
    inches: list[int | float]


class ControlGiven(Given):
    speed: Speed
    status: _Small
    skill: _Small | None = 0
    system: System = "classic"


class Control(Struct):
    needed: int | Literal["safe", "lost"]
    chance: float


class CrashGiven(Given):
    speed: Speed
    difficulty: _Count
    roll: int
    skill: _Small | None = 0
    rule: CrashRule = "classic"


class Crash(Struct):
    total: int
    after_maneuver: str
    after_hazard: str


class RecoveryGiven(Given):
    hc: _Small
    skill: _Small | None = 0


class Recovery(Struct):
    gain: int


class DamageHazardGiven(Given):
    damage: _Count
    flame: bool = False
    rule: HazardRule = "classic"


class DamageHazard(Struct):
    difficulty: int


class CollisionGiven(Given):
    kind: Literal["head-on", "rear-end", "t-bone", "sideswipe"]
    speed1: Speed
    weight1: _Weight
    speed2: Speed
    weight2: _Weight
    plate1: bool = False
    plate2: bool = False
    opposite: bool = False
    roll: int | None = None


class Collision(Struct):
    speed: int
    dice: str
    speed1: int
    speed2: int
    hazard1: int
    hazard2: int
    damage1: int | None
    damage2: int | None


def to_hit(given: ToHitGiven) -> ToHit:
    """The natural roll that a vehicle's weapon needs: at most that, in the advanced system.

    `skill` is the Gunner bonus, null if untrained, or the gamebook's Gunnery.
    """
    dice = _rules(dice=given.system, critical_hits="on").dice
    modifiers = gunnery(given.skill)[1] + given.modifiers
    check = dice.to_hit(given.weapon, modifiers, given.defense)
    critical = None if given.roll is None else dice.is_critical(check, given.roll)
    return ToHit(check.number, *odds(check, given.roll), critical)


def skill_roll(given: SkillRollGiven) -> SkillRollOdds:
    """The natural roll that a skill needs. Give `hc` for a driving skill."""
    dice = _rules(dice=given.system).dice
    unskilled_driver = given.skill is None and given.hc is not None
    bonus = dice.untrained_driving(0) if unskilled_driver else given.skill
    check = dice.skill(bonus, given.modifiers, given.hc)
    return SkillRollOdds(check.number, *odds(check, given.roll))


def skill_cost(given: SkillCostGiven) -> SkillCost:
    """The skill points that it takes to go from one bonus to another. Untrained is null."""
    if given.start is not None and given.end < given.start:
        raise Refused("A skill only goes up.", "end")
    paid = 0 if given.start is None else skills.cost(given.start)
    return SkillCost(skills.cost(given.end) - paid)


def movement(given: MovementGiven) -> Movement:
    """The inches moved in each of the five phases."""
    moves = (tables.inches(given.speed, phase) for phase in range(1, PHASES + 1))
    return Movement([float(far) if far % 1 else int(far) for far in moves])


def control(given: ControlGiven) -> Control:
    """The roll that keeps control, at the handling status after the event."""
    check = _rules(dice=given.system).dice.control(given.speed, given.status, given.skill or 0)
    if isinstance(check, str):
        return Control(check, float(check == "safe"))
    return Control(check.number, odds(check, None)[0])


def crash(given: CrashGiven) -> Crash:
    """The crash total for a roll of two dice, and its line on each crash table."""
    if not given.speed:
        raise Refused("A vehicle that is stopped cannot crash.", "speed")
    rules = _rules(crash=given.rule)
    modifier = rules.crash_modifier(given.speed, given.difficulty, given.skill or 0)
    total = total_thrown(2, given.roll) + modifier
    skid, tail = (
        tables.mishap(table, total)
        for table in (tables.tables().crashes, tables.tables().fishtails)
    )
    then = ", then Crash Table 1" if tail.crashes else ""
    return Crash(total, skid.name, f'{tail.name} of {tail.inches}"{then}')


def recovery(given: RecoveryGiven) -> Recovery:
    """The handling status that is regained at the end of a turn."""
    return Recovery(tables.recovery(given.hc, given.skill or 0))


def damage_hazard(given: DamageHazardGiven) -> DamageHazard:
    """The hazard of one attack or volley. In the classic rule, `flame` makes no difference."""
    return DamageHazard(_rules(hazard=given.rule).hazard.difficulty(given.damage, given.flame))


def collision(given: CollisionGiven) -> Collision:
    """Vehicle 1 strikes vehicle 2. `roll` is the sum of the ram dice, with nothing added."""
    kind, speeds = given.kind, (given.speed1, given.speed2)
    if not collisions.strikes(kind, *speeds):
        raise Refused(collisions.TOO_SLOW, "speed1")
    speed = collisions.collision_speed(kind, *speeds, given.opposite)
    dms = tables.damage_modifier(given.weight1), tables.damage_modifier(given.weight2)
    after = collisions.speeds_after(kind, *speeds, *dms)
    hazards = [collisions.ram_hazard(kind, speed, after[n] - speeds[n]) for n in (0, 1)]
    faces = collisions.faces_met(kind, (Face.FRONT, Face.FRONT), (Face.LEFT, Face.LEFT))
    plates = [
        fitted and RAM_PLATE.rams_with(face, armored=True)
        for fitted, face in zip((given.plate1, given.plate2), faces, strict=True)
    ]
    dice, plus = tables.ram_dice(speed)
    taken: list[int | None] = [None, None] if dice else [0, 0]
    if dice and given.roll is not None:
        thrown = max(0, total_thrown(dice, given.roll) + plus)
        taken = [
            collisions.ram_damage(thrown, dms[1 - n], plates[n], plates[1 - n]) for n in (0, 1)
        ]
    written = tables.dice_in_words(dice, plus)
    return Collision(speed, written, *after, hazards[0], hazards[1], taken[0], taken[1])


def _rules(**choices: Any) -> Rules:
    return rules_of(Ruleset(**choices))
